import type { Adjustment, Remedy } from './remedy.ts';
import { withoutReplaced } from './remedy.ts';

/** Sets a command or a word off from the prose. */
export type Code = (text: string) => string;

/** A way to say a change: the first whose fixed values agree, and whose blanks the change can fill. */
type Form = readonly [words: string, fixed: Partial<Adjustment> & Pick<Adjustment, 'kind'>];

const FROM_ROOT = "from the repository's root";
const SHELL_MOVED = 'as the shell may have stayed in another folder';

const FORMS: readonly Form[] = [
  [`run {command} ${FROM_ROOT}`, { kind: 'step', folder: '.' }],
  ['run {command} in {folder}', { kind: 'step' }],
  ['run {command}', { kind: 'step' }],
  ['set up {path}', { kind: 'edit' }],
  ['set {assignment}', { kind: 'set' }],
  ['unset {name}', { kind: 'unset' }],
  ['leave out {arg}, as in {example}', { kind: 'drop' }],
  ['leave out {arg}', { kind: 'drop' }],
  ['change {replaces} to {arg}', { kind: 'add', isNewValue: true }],
  ['drop {replaces} and use {arg}', { kind: 'add' }],
  ['add {arg}', { kind: 'add' }],
  ['run it through {to}', { kind: 'start', from: '' }],
  ['run it without {from}', { kind: 'start', to: '' }],
  ['use {to} in place of {from}', { kind: 'start' }],
  [`run it ${FROM_ROOT}, ${SHELL_MOVED}`, { kind: 'folder', path: '.', needsCd: true }],
  [`run it ${FROM_ROOT}`, { kind: 'folder', path: '.' }],
  [`run it in {path} by its full path, ${SHELL_MOVED}`, { kind: 'folder', needsCd: true }],
  [
    'run it in the package that holds its files, such as {path}, with paths relative to that folder',
    { kind: 'folder', holdsFiles: true },
  ],
  ['run it in the package under work, such as {path}', { kind: 'folder', isPackage: true }],
  ['run it in {path}', { kind: 'folder' }],
  ['give paths relative to the package, without a prefix such as {prefix}', { kind: 'relative' }],
  ['put {prefix} before the name that was refused', { kind: 'prefix' }],
  ['start the message with a conventional type, as in {prefix}', { kind: 'message', mark: 'type' }],
  ['start the message with its ticket, as in {prefix}', { kind: 'message', mark: 'ticket' }],
  ['write {to} in place of {from}, which this shell reads differently', { kind: 'rewrite' }],
  ['quote the arguments that this shell would expand', { kind: 'quote' }],
  ['run it outside the sandbox, if the user agrees', { kind: 'unsandboxed' }],
];

/** What an agent must know in order to follow a remedy without harm, and the change that calls for it. */
const CAUTIONS: readonly (readonly [words: string, isFor: (change: Adjustment) => boolean])[] = [
  [
    'Use the identity that the user gave; do not invent one.',
    (change) => change.kind === 'step' && /^git config .*user\.(?:name|email) /.test(change.command),
  ],
  [
    'There is no such branch here, so a new one starts from the current commit.',
    (change) => change.kind === 'drop' && /^git (?:checkout -b|switch -c) /.test(change.example ?? ''),
  ],
  [
    'That accepts the new output, so check that the change in it is meant.',
    (change) => change.kind === 'step' && /test.* (?:-u|--?update[\w-]*)(?: |$)/.test(change.command),
  ],
  ["A package's own program runs with npx.", (change) => change.kind === 'start' && change.to === 'npm'],
];

const BLANK = /\{(\w+)\}/g;
const CODE_SPAN = /`([^`\n]+)`/g;
const AHEAD = /^(?:Before \{\}, ([^.]+)\.)? ?(?:For \{\}, ([^.]+)\.)?$/;
const JOINT = ', and ';

/** A remedy as what to do about a failure that has just happened. */
export function describeRemedy({ changes }: Remedy, code: Code): string {
  const [steps, others] = clausesOf(changes, code);
  const first = steps.length > 0 ? [`first ${steps.join(JOINT)}${others.length > 0 ? '' : ', then retry'}`] : [];
  const sentences = [...first, ...others].map((clause) => `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`);
  return [...sentences, ...cautionsFor(changes)].join(' ');
}

/** A remedy as what to do before the command has run. A lesson's fix is in this form, which `readRemedy` reads back. */
export function describeAhead(remedy: Remedy, code: Code): string {
  const [steps, others] = clausesOf(remedy.changes, code);
  const sentence = (opening: string, clauses: string[]): string[] =>
    clauses.length > 0 ? [`${opening} ${code(remedy.for)}, ${clauses.join(JOINT)}.`] : [];
  return [...sentence('Before', steps), ...sentence('For', others), ...cautionsFor(remedy.changes)].join(' ');
}

/** The remedy of a fix that is all in the words of `describeAhead`. So a lesson needs no data beside its text. */
export function readRemedy(fix: string): Remedy | undefined {
  const values = [...fix.matchAll(CODE_SPAN)].map(([, value = '']) => value);
  const bare = CAUTIONS.reduce((text, [words]) => text.replace(words, ''), fix);
  const sentences = AHEAD.exec(bare.trim().replace(CODE_SPAN, '{}'))?.slice(1).filter(Boolean) ?? [];
  const remedy: Remedy = { for: '', changes: [] };
  for (const sentence of sentences) {
    remedy.for = values.shift() ?? '';
    for (const clause of sentence.split(JOINT)) {
      const [words, fixed] = FORMS.find(([form]) => form.replace(BLANK, '{}') === clause) ?? [];
      if (!words || !fixed) return undefined;
      const blanks = Object.fromEntries([...words.matchAll(BLANK)].map(([, name]) => [name, values.shift() ?? '']));
      remedy.changes.push(...toChanges(fixed, blanks));
    }
  }
  return remedy.changes.length > 0 ? remedy : undefined;
}

/** The few words that tell a remedy from others, for a lesson's name and description. */
export function summaryOf({ changes }: Remedy, code: Code): string {
  const [change] = withoutReplaced(changes);
  switch (change?.kind) {
    case 'set':
      return `with ${code(change.name)}`;
    case 'unset':
      return `without ${code(change.name)}`;
    case 'drop':
      return `without ${code(change.arg)}`;
    case 'add':
      return `with ${code(change.arg)}`;
    case 'start':
      if (change.to === '') return `without ${code(change.from)}`;
      return `${change.from === '' ? 'through' : 'as'} ${code(change.to)}`;
    case 'folder':
      return change.path === '.' ? 'from the root' : `in ${code(change.path)}`;
    case 'relative':
      return 'with relative paths';
    case 'prefix':
      return `with ${code(change.prefix)}`;
    case 'message':
      return `with a ${change.mark} in the message`;
    case 'step':
      return `after ${code(
        change.command
          .replace(/^(?:\w+=\S* )+| <\w+>/g, '')
          .split(' ', 3)
          .join(' '),
      )}`;
    case 'edit':
      return `with ${code(change.path)}`;
    case 'quote':
      return 'with quotes';
    case 'rewrite':
      return 'in other shell syntax';
    default:
      return 'outside the sandbox';
  }
}

export function assignment({ name, value }: { name: string; value: string }): string {
  return `${name}=${/[\s;&|]/.test(value) ? `"${value}"` : value}`;
}

function cautionsFor(changes: readonly Adjustment[]): string[] {
  return CAUTIONS.flatMap(([words, isFor]) => (withoutReplaced(changes).some(isFor) ? words : []));
}

/** What comes first, and what changes about the command itself. Variables that are unset share one clause. */
function clausesOf(changes: readonly Adjustment[], code: Code): [string[], string[]] {
  const isFirst = ({ kind }: Adjustment): boolean => kind === 'step' || kind === 'edit';
  const name = changes.flatMap((change) => (change.kind === 'unset' ? change.name : [])).join(' ');
  const rest = withoutReplaced(changes).filter((change) => !isFirst(change) && change.kind !== 'unset');
  const others: Adjustment[] = name ? [{ kind: 'unset', name }, ...rest] : rest;
  return [changes.filter(isFirst).map((one) => clauseOf(one, code)), others.map((one) => clauseOf(one, code))];
}

function clauseOf(change: Adjustment, code: Code): string {
  const values: Record<string, unknown> = { ...change, assignment: change.kind === 'set' && assignment(change) };
  const fits = ([words, fixed]: Form): boolean =>
    Object.entries(fixed).every(([key, value]) => values[key] === value) &&
    [...words.matchAll(BLANK)].every(([, name = '']) => values[name]);
  return FORMS.find(fits)?.[0].replace(BLANK, (_, name) => code(String(values[name]))) ?? '';
}

function toChanges(fixed: Form[1], blanks: Record<string, string>): Adjustment[] {
  if (fixed.kind === 'unset') return (blanks.name ?? '').split(' ').map((name) => ({ kind: 'unset', name }));
  if (fixed.kind !== 'set') return [{ ...fixed, ...blanks } as Adjustment];
  const [name = '', ...value] = (blanks.assignment ?? '').split('=');
  return [{ kind: 'set', name, value: value.join('=').replace(/^"(.*)"$/, '$1') }];
}
