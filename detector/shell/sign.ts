import type { Digester } from '../../config/index.ts';
import { resolvePath } from '../resolve-path.ts';
import type { ActionFields } from '../signature.ts';
import type { ShellCommand } from './commands.ts';
import { checkOf, isBuild, revertsCode, rewritesFiles, savedOutput, verbOf } from './effect.ts';
import { isActive, type ShellLine } from './line.ts';

const EDITS_FILES = /^(?:sed|perl|python|node|cat|echo|patch|cp|mv)$/;
const SETS_UP_SHELL = /^(?:export|unset|source|\.)$/;
const FOLDER_OPTIONS = new Map([
  ['git', ['-C']],
  ['make', ['-C']],
  ['npm', ['--prefix', '--workspace', '-w']],
  ['pnpm', ['--dir', '--filter', '-C', '-F']],
  ['yarn', ['--cwd']],
]);

/** Parts a line into what it does and how it shows the output, so that either can change without the other. */
export function signLine(line: ShellLine, folder: string, digest: Digester): ActionFields {
  const { commands, subject, effect } = line;
  const acting = actingCommands(line);
  const fields: ActionFields = {
    action: digest((acting.length > 0 ? acting : commands).map(spell).join('\n')),
    effect,
  };
  const view = commands.flatMap((command) => {
    if (acting.includes(command)) return savedOutput(command);
    const shows = command.effect === 'look' && command.role !== 'steering' && command.program !== 'echo';
    return shows ? command.text : [];
  });
  if (view.length > 0) fields.view = digest(view.join('\n'));
  if (!subject && commands.some(({ path }) => SETS_UP_SHELL.test(path))) fields.effect = 'change';
  if (!subject || !isActive(subject)) return fields;

  if (acting.length > 1) fields.task = digest(spell(subject));
  const check = checkOf(subject);
  if (check) fields.check = check;
  const [path] = subject.writes;
  if (path && subject.input !== undefined)
    fields.edits = [{ file: digest(resolvePath(folder, path)), to: fields.action }];
  return effect === 'change' ? Object.assign(fields, describeChanges(commands, subject)) : fields;
}

/** Where a line does its work: `cd web && npm test` and `npm --prefix web test` are in one place. */
export function placeOf({ subject }: ShellLine, cwd: string): string {
  const folder = resolvePath(cwd, subject?.directory);
  const at = subject ? folderOptionAt(subject) : -1;
  return at < 0 ? folder : resolvePath(folder, subject?.args[at + 1]);
}

function folderOptionAt({ program, args }: ShellCommand): number {
  const options = FOLDER_OPTIONS.get(program) ?? [];
  // After git's verb, and after `--`, the same option means something else.
  const end = program === 'git' ? 1 : args.indexOf('--');
  return args.findIndex((arg, at) => options.includes(arg) && (end < 0 || at < end));
}

/** Beside a run, a look counts only when it feeds the run. What is exported is spelt with the commands after it. */
function actingCommands({ commands, subject }: ShellLine): ShellCommand[] {
  const subjectAt = subject && isActive(subject) ? commands.indexOf(subject) : undefined;
  return commands.filter((command, at) => {
    if (command.role === 'steering') return SETS_UP_SHELL.test(command.path) && command.path !== 'export';
    if (subjectAt === undefined) return command.role === 'work' && command.program !== 'sleep';
    return isActive(command) || (at < subjectAt && command.joint === '|');
  });
}

function describeChanges(commands: readonly ShellCommand[], subject: ShellCommand): Partial<ActionFields> {
  const changes = commands.filter(({ effect }) => effect === 'change');
  const traits: Partial<ActionFields> = {};
  const firstChange = commands.findIndex(({ effect }) => effect === 'change');
  if (firstChange < commands.indexOf(subject) || rewritesFiles(subject)) traits.changesFirst = true;
  if (changes.some((one) => one.program === 'git' && verbOf(one) === 'commit')) traits.commits = true;
  if (changes.every(isBuild)) traits.onlyBuilds = true;
  const revertAt = changes.findLastIndex(revertsCode);
  if (revertAt >= 0 && !changes.slice(revertAt + 1).some(({ program }) => EDITS_FILES.test(program))) {
    const isRestored = changes.some(({ args }) => args.includes('pop') || args.includes('apply'));
    traits.reverts = isRestored ? 'briefly' : 'lasting';
  }
  return traits;
}

function spell(command: ShellCommand): string {
  const { variables, launch, path, input = '', writes } = command;
  const at = folderOptionAt(command);
  const args = at < 0 ? command.args : command.args.toSpliced(at, 2);
  const settings = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
  const written = writes.slice(savedOutput(command).length);
  return [...settings.sort(), ...launch, path, ...args, input, ...written].join('\0');
}
