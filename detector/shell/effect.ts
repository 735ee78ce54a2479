import {
  BUILDS,
  CHANGES,
  CHANGING_VERBS,
  CHECKING_VERBS,
  CHECKS,
  FILTERS,
  INTERPRETERS,
  LOOKING_VERBS,
  LOOKS,
  WAITS,
  WITH_VERBS,
} from './programs.ts';

export const EFFECTS = ['look', 'run', 'change', 'wait'] as const;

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
const LISTS = /^(?:-[alrv]{1,2}|--list|--get(?:-all|-regexp)?|--show-current|list|show|get-url)$/;

export function effectOf(command: Invocation): Effect {
  const effect = programEffect(command);
  if (effect === 'look') return command.writes.length > 0 && command.program !== 'tee' ? 'change' : lookOrTee(command);
  return command.writes.every((path) => SAVED_OUTPUT.test(path)) ? effect : 'change';
}

/** Whether it is a test run, a type check or a linter, which leaves things as they were. */
export function isCheck(command: Invocation): boolean {
  const { program, args } = command;
  if (CHECKS.has(program) || args.includes('--noEmit') || args.includes('--test')) return true;
  return WITH_VERBS.has(program) && CHECKING_VERBS.has(verbOf(command));
}

/** What a program such as git or npm is told to do: `test` for `npm --prefix web run test:unit`. */
export function verbOf({ program, args }: Invocation): string {
  const operands = args.filter((arg, index) => !/^[-+]|=/.test(arg) && !OPTION_WITH_VALUE.test(args[index - 1] ?? ''));
  const [first = '', second, third] = operands;
  const isGroup = /^(?:run|run-script|compose|pip)$/.test(first) || program === 'gh' || program === 'service';
  const verb = first === 'clean' ? (third ?? second ?? first) : isGroup ? (second ?? first) : first;
  return verb.split(':').find(Boolean) ?? '';
}

function lookOrTee({ writes }: Invocation): Effect {
  return writes.every((path) => SAVED_OUTPUT.test(path)) ? 'look' : 'change';
}

function programEffect(command: Invocation): Effect {
  const { program, args, input = '' } = command;
  if (WAITS.has(program)) return 'wait';
  if (program === 'sed' || program === 'perl') {
    if (args.some((arg) => IN_PLACE.test(arg))) return 'change';
  }
  if (program === 'find' && args.some((arg) => /^(?:-delete|rm|chmod|mv|cp|-i)$/.test(arg))) return 'change';
  if (FILTERS.has(program) || LOOKS.has(program)) return 'look';
  if (args.length === 1 && ASKS_ABOUT_ITSELF.test(args[0] ?? '') && !CHECKS.has(program)) return 'look';
  if (CHANGES.has(program) || BUILDS.has(program) || args.some((arg) => REWRITES.test(arg))) return 'change';
  if (program === 'tsc') return isCheck(command) ? 'run' : 'change';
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
