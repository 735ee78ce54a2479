import { resolvePath } from '../resolve-path.ts';
import { commandsOf, type ShellCommand } from '../shell/commands.ts';
import { readShellLine } from '../shell/line.ts';
import { INTERPRETERS, SHELLS, WITH_VERBS } from '../shell/programs.ts';
import { programName } from '../shell/wrappers.ts';
import { editsCode, isEnvironmentFile } from './code-edits.ts';
import { type Job, jobOf, viewerJobOf } from './jobs.ts';

/** One command of a line, taken apart so that two ways of doing one job can be compared. */
export interface Command {
  source: ShellCommand;
  /** What is run, however it is started: `jest` for `npx jest` and `pnpm exec jest`, or `git commit`. */
  task: string;
  job?: Job;
  /** The words that start it, the task's own included, such as `pnpm exec jest`. */
  head: string[];
  args: string[];
  variables: Record<string, string>;
  /** Variables that `env -u` or `unset` takes away. */
  unset: string[];
  folder: string;
  /** The line itself chose the folder, by `cd` or by an option. */
  namesFolder: boolean;
  /** Such as the `-C` of `git -C`. */
  folderOption?: string;
}

const SCRIPT_RUNNERS = new Set(['npm', 'pnpm', 'yarn', 'bun']);
const TASK_RUNNERS = new Set(['mise', 'task', 'nx', 'turbo']);
const ALIASES = new Map(Object.entries({ '.': 'source', gradlew: 'gradle', mvnw: 'mvn', 'apt-get': 'apt' }));
const BUILT_IN = new Map(Object.entries({ 'docker compose': 'docker-compose', 'uv pip': 'pip' }));
const RUNNER_WORD = /^(?:run|run-script|exec|dlx|workspace)$/;
const TAKES_VALUE = /^(?:-[CcFIrw]|--(?:prefix|filter|cwd|dir|workspace|import|loader|require)|workspace)$/;
const FOLDER_OPTION = /^(?:-C|--(?:prefix|cwd|dir|directory))(?:=(.+))?$/;
const WORKSPACE_OPTION = /^(?:-w|--workspace)(?:=(.+))?$/;
const INLINE_CODE = /^(?:-[cep]|--eval|-)$/;
const SETS_UP_SHELL = /^(?:export|unset|source|\.)$/;
const POWERSHELL_VARIABLE = /^\$env:(\w+)=(.*)$/is;
/** What is left of PowerShell's expressions and pipelines when they are read as commands. */
const NOT_A_PROGRAM = /^(?:[-$@{}[]|(?:Get|Write|Format|Test)-\w+$|\w+-(?:Object|Location|String)$)(?!\w+\}?\/|env:)/;
const PLAIN_WORD = /^[\w@%+=:,./-]+$/;
/** How far into a command's arguments another command may begin. */
const MAX_WRAPPER_WORDS = 6;

/** The commands of a line that do or show something. */
export function commandsIn(line: string, cwd: string): Command[] {
  const assigned: Record<string, string> = {};
  const unset: string[] = [];
  return readShellLine(line).commands.flatMap((source) => {
    const [, name, value = ''] = POWERSHELL_VARIABLE.exec(source.path) ?? [];
    if (name) assigned[name] = value;
    if (source.path === 'unset') unset.push(...source.args);
    if (name || source.program === 'echo' ? source.writes.length === 0 : isSteering(source)) return [];
    const command = toCommand(source, cwd);
    return { ...command, variables: { ...assigned, ...command.variables }, unset: [...unset, ...command.unset] };
  });
}

function isSteering({ role, path }: ShellCommand): boolean {
  return (role === 'steering' && !SETS_UP_SHELL.test(path)) || NOT_A_PROGRAM.test(path);
}

function toCommand(source: ShellCommand, cwd: string): Command {
  const { task, start } = findTask(source.program, source.args);
  const launcher = source.args.slice(0, start);
  const args = source.args.slice(start);
  const option = folderOptionIn(launcher, source.program);
  const prefix = source.words.slice(0, -source.args.length - 1);
  const isViewer = source.effect === 'look' && source.role !== 'steering';
  // An unknown program that is left running is most likely a server.
  const job = isViewer ? viewerJobOf(task) : (jobOf(task, args) ?? (source.joint === '&' ? 'serve' : undefined));
  const isOwnModule = source.wrappers.at(-1) === 'python -m' && task.includes('.');
  return {
    source,
    task: isOwnModule ? `${task.split('.').at(-1)}.py` : task,
    job: source.writes.some(isEnvironmentFile) ? 'configure' : job,
    head: [...source.launch, source.path, ...(option ? launcher.toSpliced(option.at, option.length) : launcher)],
    args,
    variables: source.variables,
    unset: source.wrappers.includes('env') ? prefix.filter((_, at) => prefix[at - 1] === '-u') : [],
    folder: resolvePath(resolvePath(cwd, source.directory), option?.folder),
    namesFolder: source.directory !== '.' || option !== undefined,
    folderOption: option?.name,
  };
}

function folderOptionIn(
  launcher: string[],
  program: string,
): { name: string; folder: string; at: number; length: number } | undefined {
  for (const [at, word] of launcher.entries()) {
    const match = FOLDER_OPTION.exec(word) ?? (program === 'npm' ? WORKSPACE_OPTION.exec(word) : null);
    const folder = match?.[1] ?? launcher[at + 1];
    // npm takes a workspace by its name too.
    if (!match || !folder || (WORKSPACE_OPTION.test(word) && !/^[^@].*\//.test(folder))) continue;
    return { name: word.split('=')[0] ?? word, folder, at, length: match[1] ? 1 : 2 };
  }
  return undefined;
}

/** `start` is where the task's own arguments begin. */
function findTask(written: string, args: string[]): { task: string; start: number } {
  const program = ALIASES.get(written) ?? written;
  const isRunner = SCRIPT_RUNNERS.has(program) || (TASK_RUNNERS.has(program) && args[0] === 'run');
  const isInterpreter = INTERPRETERS.has(program) || SHELLS.has(program);
  if (!isInterpreter && !isRunner && !WITH_VERBS.has(program)) return { task: program, start: 0 };
  const at = args.findIndex(
    (arg, index) =>
      (isInterpreter && INLINE_CODE.test(arg)) ||
      !(
        /^[-+]/.test(arg) ||
        (program === 'php' && args[index - 1] === '-d') ||
        (TAKES_VALUE.test(args[index - 1] ?? '') && !(isRunner && args[index - 1] === '-r')) ||
        (isRunner && RUNNER_WORD.test(arg))
      ),
  );
  const word = args[at];
  if (isInterpreter && args.includes('--test')) return { task: `${program} test`, start: args.indexOf('--test') + 1 };
  if (word === undefined) return { task: isInterpreter && !isRunner ? 'snippet' : program, start: 0 };
  if (isInterpreter && INLINE_CODE.test(word)) return { task: 'snippet', start: at };
  const launched = isRunner && INTERPRETERS.has(word) ? word : BUILT_IN.get(`${program} ${word}`);
  if (launched && !SCRIPT_RUNNERS.has(launched)) {
    const inner = findTask(launched, args.slice(at + 1));
    return { task: inner.task, start: at + 1 + inner.start };
  }
  if (isRunner || !WITH_VERBS.has(program)) return { task: programName(word), start: at + 1 };
  const verbs = args.slice(at, at + (program === 'gh' && word !== 'api' ? 2 : 1));
  return { task: [program, ...verbs].join(' '), start: at + verbs.length };
}

/**
 * The command as one that only starts `other`, when that begins among its arguments: a wrapper or a container that no
 * list knows, as in `mise exec -- bats` or `docker compose exec app pytest`.
 */
export function asWrapperOf(outer: Command, other: Command): Command | undefined {
  if (outer.source.effect === 'look' || editsCode(outer.source) || (outer.job !== undefined && outer.job !== other.job))
    return undefined;
  const { args, path, launch } = outer.source;
  const at = args
    .slice(0, MAX_WRAPPER_WORDS)
    .findLastIndex((arg, index) => args[index - 1] !== other.source.program && startsLike(arg, other));
  const [source] =
    at < 0 || args.slice(0, at).some((arg) => /^(?:which|where|type|install|info|help)$/.test(arg))
      ? []
      : commandsOf(spell(args.slice(at)));
  if (!source) return undefined;
  const inner = toCommand(source, outer.folder);
  const head = [...launch, path, ...args.slice(0, at), ...inner.head];
  return { ...outer, task: inner.task, job: inner.job, args: inner.args, head };
}

function startsLike(word: string, { source, task }: Command): boolean {
  return programName(word) === source.program || (INTERPRETERS.has(source.program) && word === task);
}

/** Another program that was given the same verb and arguments, as a fork of the first would be. */
export function takesSameWords({ source: one, head }: Command, { source: other }: Command): boolean {
  const isBare =
    one.launch.length + other.launch.length === 0 && !SCRIPT_RUNNERS.has(one.program) && !INTERPRETERS.has(one.program);
  return isBare && head.length > 1 && one.program !== other.program && one.args.join(' ') === other.args.join(' ');
}

/** Words as a shell would read them back. */
export function spell(words: readonly string[]): string {
  return words.map(quote).join(' ');
}

function quote(word: string): string {
  if (PLAIN_WORD.test(word) || /^<[a-z ]+>$|^[\w@%+=:,./*{}~$-]+$/.test(word)) return word;
  return /['$]/.test(word) ? `"${word.replace(/["\\`]/g, '\\$&')}"` : `'${word}'`;
}
