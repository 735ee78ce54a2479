import {
  ANALYSERS,
  BUILDS,
  CHANGES,
  CHANGING_VERBS,
  FILTERS,
  INTERPRETERS,
  LOOKING_VERBS,
  LOOKS,
  TESTERS,
  WAITS,
  WITH_VERBS,
} from './programs.ts';

export const EFFECTS = ['look', 'run', 'change', 'wait'] as const;

export const CHECK_KINDS = ['tests', 'static'] as const;

/** `run` is whatever is not known to be one of the others. */
export type Effect = (typeof EFFECTS)[number];

export interface Invocation {
  /** Without its folder. */
  program: string;
  args: string[];
  /** Files that it redirects or tees into. */
  writes: string[];
  /** A heredoc's or here-string's text, or the name of the file after `<`. */
  input?: string;
}

const ASKS_ABOUT_ITSELF = /^(?:--version|-version|--help|-h|-v|-V)$/;
const REWRITES = /^--(?:fix|write|in-place|update-?[sS]napshots?)$/;
const IN_PLACE = /^-[A-Za-z0-9]{0,4}i|^--in-place/;
const OPTION_WITH_VALUE = /^(?:-[Ccfw]|--(?:prefix|filter|cwd|dir|workspace|file|manifest-path)|-pl)$/;
const SAVED_OUTPUT = /^\/(?:var\/)?tmp\/|\.(?:log|out|err|txt)$/;
const SCRIPT_WRITES =
  /write_text|write_bytes|[wW]riteFile|appendFile|File\.write|open\([^()\n]{1,200}, ?['"][wa]|shutil\.|os\.(?:rename|remove)/;
const BACKUP = /\.(?:bak|backup|orig)$/;
const TEST_SCRIPT = /(?:^|\/)(?:run[-_]?)?tests?(?:\.(?:py|sh|js))?$/;
const PROBES = /^-v?zv?$|\/(?:health(?:z|check)?|ready|readyz|livez)\/?$/;
const LISTS = /^(?:-[alrv]{1,2}|--list|--get(?:-all|-regexp)?|--show-current|list|show|get-url)$/;

export function effectOf(command: Invocation): Effect {
  return command.writes.length > savedOutput(command).length ? 'change' : programEffect(command);
}

/** The files that it writes only to keep its output: `make > build.log` does, `echo x > notes.txt` does not. */
export function savedOutput({ program, writes, input }: Invocation): string[] {
  const writesText = program === 'tee' ? input !== undefined : LOOKS.has(program) || FILTERS.has(program);
  return !writesText && writes.every((path) => SAVED_OUTPUT.test(path)) ? writes : [];
}

/** How it judges the code, which it leaves as it is: by running tests, or without running it. */
export function checkOf(command: Invocation): (typeof CHECK_KINDS)[number] | undefined {
  const { program, args } = command;
  const name = WITH_VERBS.has(program) ? verbOf(command) : program;
  if (TESTERS.has(name) || args.includes('--test') || TEST_SCRIPT.test(name)) return 'tests';
  if (INTERPRETERS.has(program) && args.slice(0, 2).some((arg) => TEST_SCRIPT.test(arg))) return 'tests';
  return ANALYSERS.has(name) || args.includes('--noEmit') ? 'static' : undefined;
}

export function isCheck(command: Invocation): boolean {
  return checkOf(command) !== undefined;
}

/** A linter or runner that is told to mend what it finds has done so even when it fails. */
export function rewritesFiles({ args }: Invocation): boolean {
  return args.some((arg) => REWRITES.test(arg));
}

/** Whether it builds or installs. */
export function isBuild(command: Invocation): boolean {
  const { program } = command;
  const isBuilder = BUILDS.has(program) || program === 'tsc' || (WITH_VERBS.has(program) && program !== 'git');
  return isBuilder && programEffect(command) === 'change';
}

/** What a program such as git or npm is told to do: `test` for `npm --prefix web run test:unit`. */
export function verbOf({ program, args }: Invocation): string {
  const operands = args.filter((arg, index) => !/^[-+]|=/.test(arg) && !OPTION_WITH_VALUE.test(args[index - 1] ?? ''));
  const [first = '', second, third] = operands;
  const isGroup = /^(?:run|run-script|compose|pip|env)$/.test(first) || program === 'gh' || program === 'service';
  const verb = first === 'clean' ? (third ?? second ?? first) : isGroup ? (second ?? first) : first;
  return verb.split(':').find(Boolean) ?? '';
}

/** Whether it sets the work aside or puts committed or saved code in its place. */
export function revertsCode(command: Invocation): boolean {
  if (command.program === 'cp' || command.program === 'mv') return BACKUP.test(command.args.at(-2) ?? '');
  if (command.program !== 'git') return false;
  const verb = verbOf(command);
  if (verb === 'show') return command.writes.length > 0;
  if (verb === 'stash') return !command.args.some((arg) => /^(?:pop|apply|drop|clear)$/.test(arg));
  return (
    /^(?:bisect|checkout|switch|restore|reset|revert|worktree)$/.test(verb) &&
    !command.args.some((arg) => /^-[bBc]?$/.test(arg))
  );
}

/** Whether it leaves a server or a job running. */
export function startsJob({ program, args, joint }: Invocation & { joint: string }): boolean {
  const managesServices = /^(?:brew|docker|docker-compose|pg_ctl|pm2|podman|service|systemctl)$/.test(program);
  return joint === '&' || (managesServices && args.some((arg) => /^(?:-d|--detach|(?:re)?start)$/.test(arg)));
}

export function isServer(command: Invocation): boolean {
  return WITH_VERBS.has(command.program) ? /^(?:dev|serve)$/.test(verbOf(command)) : command.args.includes('runserver');
}

function programEffect(command: Invocation): Effect {
  const { program, args, input = '' } = command;
  if (WAITS.has(program) || (/^(?:curl|nc)$/.test(program) && args.some((arg) => PROBES.test(arg)))) return 'wait';
  if (program === 'aws' && args.includes('wait')) return 'wait';
  if (program === 'sed' || program === 'perl') {
    if (args.some((arg) => IN_PLACE.test(arg))) return 'change';
  }
  if (program === 'find' && args.some((arg) => /^(?:-delete|rm|chmod|mv|cp|-i)$/.test(arg))) return 'change';
  if (FILTERS.has(program) || LOOKS.has(program)) return 'look';
  if (args.length === 1 && ASKS_ABOUT_ITSELF.test(args[0] ?? '') && !checkOf(command)) return 'look';
  if (CHANGES.has(program) || BUILDS.has(program) || rewritesFiles(command)) return 'change';
  if (program === 'tsc' || (WITH_VERBS.has(program) && verbOf(command) === 'tsc'))
    return checkOf(command) ? 'run' : 'change';
  if (INTERPRETERS.has(program) && [input, ...args].some((code) => SCRIPT_WRITES.test(code))) return 'change';
  return WITH_VERBS.has(program) ? verbEffect(command) : 'run';
}

function verbEffect(command: Invocation): Effect {
  const { program, args } = command;
  const verb = verbOf(command);
  if (/^(?:checks|watch|wait|rollout)$/.test(verb)) return 'wait';
  if (LOOKING_VERBS.has(verb) || (program === 'kubectl' && verb === 'get')) return 'look';
  if (program === 'git' && /^(?:branch|config|remote|stash|tag|worktree)$/.test(verb)) {
    const isBare = args.at(-1) === verb && verb !== 'stash';
    const readsKey = verb === 'config' && /^[\w-]+\.[\w.-]+$/.test(args.at(-1) ?? '') && !args.at(-2)?.includes('.');
    if (isBare || readsKey || args.some((arg) => LISTS.test(arg))) return 'look';
  }
  return verb === '' || CHANGING_VERBS.has(verb) ? 'change' : 'run';
}
