import { posix } from 'node:path';
import type { FinishedCall } from '../call.ts';
import { readCauses } from '../failure/causes.ts';
import { resolvePath } from '../resolve-path.ts';
import { mentions } from '../words.ts';
import { isOption, nameOf } from './arguments.ts';
import { type Command, commandsIn, spell } from './command.ts';
import { assignment } from './describe.ts';
import { markOf } from './message.ts';
import { type Adjustment, changeKey, type FolderAdjustment, type Remedy, withoutReplaced } from './remedy.ts';
import { suspectsOf } from './suspects.ts';

/** A remedy held against a call that has failed. */
export interface Fitting {
  /** The changes that the call lacks. */
  remedy: Remedy;
  /** The agent's own line with them made, when that can be written out with certainty. */
  line?: string;
}

const MAX_LINE_LENGTH = 160;
const PLACEHOLDER = /<[a-z]+>/;

/** Undefined when the remedy has nothing for this call: it is about another command, or the call has it already. */
export function fitRemedy(remedy: Remedy, failed: FinishedCall, root: string): Fitting | undefined {
  const { call, result } = failed;
  if (call.kind !== 'shell') return undefined;
  const commands = commandsIn(call.command, call.cwd);
  const suspects = suspectsOf({ commands, causes: readCauses(result.output).causes });
  const [learned] = commandsIn(remedy.for, call.cwd);
  const isLike = ({ task, job }: Command): boolean =>
    task === learned?.task || (job !== undefined && job !== 'vcs' && job === learned?.job);
  const learnedChanges = withoutReplaced(remedy.changes);
  const [lead] = learnedChanges;
  const refused = lead?.kind === 'drop' ? lead.arg : lead?.kind === 'add' && lead.replaces;
  const subject =
    (refused && suspects.find(({ source }) => mentions(source.text, refused))) ||
    (suspects.findLast(isLike) ?? commands.findLast(isLike) ?? suspects.at(-1));
  if (!subject) return undefined;
  const context = {
    subject,
    commands,
    line: call.command,
    root: resolvePath(root),
    task: learned?.task,
    isLike: isLike(subject),
    leavesSandbox: call.leavesSandbox,
  };
  const fitted = learnedChanges.map((change) =>
    // A stand-in for one way of doing the job stands in for this way too.
    change.kind === 'start' &&
    change.from === remedy.for &&
    change.to !== '' &&
    context.isLike &&
    !remedy.for.includes(change.to)
      ? { ...change, from: spell(subject.head) }
      : change,
  );
  if (!fitted[0] || !isLacking(fitted[0], context)) return undefined;
  const changes = fitted.filter((change) => isLacking(change, context));
  return { remedy: { ...remedy, changes }, line: rewritten(changes, context) };
}

interface Context {
  /** The command that failed. */
  subject: Command;
  commands: Command[];
  line: string;
  root: string;
  /** The task that the remedy was found for. */
  task?: string;
  /** It does the job that the remedy was found for. */
  isLike: boolean;
  leavesSandbox?: boolean;
}

function isLacking(change: Adjustment, context: Context): boolean {
  const { subject, commands, line, isLike } = context;
  const has = (arg: string): boolean =>
    mentions(subject.source.text, arg.replace('=', ' ')) || mentions(subject.source.text, arg.replace(' ', '='));
  switch (change.kind) {
    case 'set':
      return (
        !(change.name in subject.variables) ||
        (change.value !== subject.variables[change.name] && !PLACEHOLDER.test(change.value))
      );
    case 'unset':
      return !subject.unset.includes(change.name);
    case 'drop':
      return has(change.arg);
    case 'add':
      return change.replaces
        ? has(change.replaces) && !(change.isNewValue && has(change.arg))
        : isLike && !has(change.arg);
    case 'prefix':
      return isLike && !subject.args.some((arg) => arg.startsWith(change.prefix.slice(0, -1)));
    case 'message':
      return isLike && markOf(subject)?.mark !== change.mark;
    case 'start':
      if (change.to === '') return has(change.from);
      if (` ${subject.head.join(' ')} `.includes(` ${change.from} `) && change.from.includes(change.to))
        return change.from !== change.to;
      return (subject.task === context.task || has(change.from) || (isLike && change.from === '')) && !has(change.to);
    case 'folder':
      return change.needsCd
        ? !subject.source.directory.startsWith('/') && !subject.folderOption
        : subject.folder !== folderFor(change, context);
    case 'relative':
      return subject.args.some((arg) => arg.startsWith(change.prefix.split('/')[0] ?? '') && arg.includes('/'));
    case 'step':
      return !commands.some(({ source }) => changeKey({ kind: 'step', command: source.text }) === changeKey(change));
    case 'rewrite':
      return line.includes(change.from);
    case 'unsandboxed':
      return !context.leavesSandbox;
    default:
      return true;
  }
}

/** Where it was a package's folder, the sibling package that holds this command's files. */
function folderFor(change: FolderAdjustment, { subject, root }: Context): string {
  const learned = resolvePath(root, change.path);
  if (!change.holdsFiles && !change.isPackage) return learned;
  const parent = `${posix.dirname(learned)}/`;
  const inside = [
    ...subject.args.filter((arg) => arg.includes('/')).map((arg) => resolvePath(subject.folder, arg)),
    subject.folder,
  ].find((path) => path.startsWith(parent));
  return inside && parent !== `${root}/` ? parent + inside.slice(parent.length).split('/')[0] : learned;
}

function rewritten(changes: Adjustment[], context: Context): string | undefined {
  const { line, subject } = context;
  if (line.length > MAX_LINE_LENGTH || line.includes('\n')) return undefined;
  const at = line.indexOf(subject.source.text);
  const lead = line.slice(0, at);
  // Only where `&&` can be put in front of the command does a step or a `cd` mean what it says.
  const canLead = /(?:^|&& |; )$/.test(lead);
  const order = (change: Adjustment): number => ['step', 'folder', 'unset', 'set'].toReversed().indexOf(change.kind);
  let text: string | undefined = subject.source.text;
  for (const change of changes.toReversed().sort((a, b) => order(a) - order(b))) {
    if (!canLead && (change.kind === 'step' || change.kind === 'folder')) return undefined;
    if (text !== undefined) text = withChange(text, change, context);
  }
  if (at < 0 || text === undefined || PLACEHOLDER.test(text)) return undefined;
  return lead + text + line.slice(at + subject.source.text.length);
}

function withChange(text: string, change: Adjustment, context: Context): string | undefined {
  const { subject } = context;
  switch (change.kind) {
    case 'set':
      return change.name in subject.variables ? undefined : `${assignment(change)} ${text}`;
    case 'unset':
      return `env -u ${change.name} ${text}`;
    case 'drop': {
      const next = subject.source.args[subject.source.args.indexOf(change.arg) + 1];
      // The word after an option may be its value.
      const isSure = isOption(change.arg)
        ? next === undefined || isOption(next)
        : subject.args.filter((arg) => !isOption(arg)).length > 1;
      return isSure ? replaceWords(text, change.arg, '') : undefined;
    }
    case 'add':
      if (change.replaces)
        return nameOf(change.arg) === change.arg || change.arg.endsWith("''")
          ? replaceWords(text, change.replaces, change.arg)
          : undefined;
      return replaceWords(
        text,
        spell(subject.head),
        `${spell(subject.head)} ${change.arg}`.replace(/^(npm .*?) (-.*)/, '$1 -- $2'),
      );
    case 'start': {
      const head = spell(subject.head);
      if (change.from === '') return replaceWords(text, head, `${change.to} ${head}`);
      // One package manager's words are not another's.
      return /^(?:p?npm|yarn|bun)$/.test(change.from) || !head.startsWith(change.from)
        ? undefined
        : replaceWords(text, change.from, change.to);
    }
    case 'folder': {
      // The line's own `cd` would come first, and may be what failed.
      if (subject.namesFolder && !subject.source.directory.startsWith('/')) return undefined;
      const folder = folderFor(change, context);
      const prefix = folder.startsWith(`${subject.folder}/`)
        ? ` ${folder.slice(subject.folder.length + 1)}/`
        : undefined;
      return `cd ${spell([folder])} && ${prefix ? text.replaceAll(prefix, ' ') : text}`;
    }
    case 'relative':
      return text.includes(` ${change.prefix}`) ? text.replaceAll(` ${change.prefix}`, ' ') : undefined;
    case 'step':
      return change.folder ? undefined : `${change.command} && ${text}`;
    default:
      return undefined;
  }
}

function replaceWords(text: string, words: string, replacement: string): string | undefined {
  const padded = ` ${text} `;
  const at = padded.indexOf(` ${words} `);
  if (at < 0) return undefined;
  return [padded.slice(0, at), replacement, padded.slice(at + words.length + 2)].filter(Boolean).join(' ').trim();
}
