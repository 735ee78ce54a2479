import type { ShellCommand } from '../shell/commands.ts';
import { INTERPRETERS, SHELLS, WITH_VERBS } from '../shell/programs.ts';
import { programName } from '../shell/wrappers.ts';
import { isEnvironmentFile } from './code-edits.ts';
import { type Job, jobOf, viewerJobOf } from './jobs.ts';

/** One command, taken apart so that two ways of doing one thing can be compared. */
interface Step {
  /** What is run, however it is launched: `jest` for `npx jest` and `pnpm exec jest`, or `git commit`. */
  task: string;
  job?: Job;
  /** Its variables, its launchers and the program's path. */
  launch: string;
  /** Options, and what qualifies the operands. */
  options: string;
  /** What it works on. */
  operands: string;
  /** The words of its script's name, or the data files that it names: what a stand-in would share with it. */
  topics: string[];
}

const SCRIPT_RUNNERS = new Set(['npm', 'pnpm', 'yarn', 'bun']);
const ALIASES = new Map(Object.entries({ '.': 'source', gradlew: 'gradle', mvnw: 'mvn', 'apt-get': 'apt' }));
const BUILT_IN = new Map(Object.entries({ 'docker compose': 'docker-compose', 'uv pip': 'pip' }));
const RUNNER_WORD = /^(?:run|run-script|exec|dlx|workspace)$/;
const TAKES_VALUE = /^(?:-[CcFw]|--(?:prefix|filter|cwd|dir|workspace)|workspace)$/;
const INLINE_CODE = /^(?:-[cep]|--eval|-)$/;
/** They change how a command is watched, not what it does. */
const NEUTRAL_WRAPPER = /^(?:g?timeout|time|nice|nohup|stdbuf|exec|env)$/;
/** Turning a commit's checks off gets past them, and is nothing to teach. */
const SKIPS_CHECKS = /^(?:HUSKY(?:_SKIP_HOOKS)?|LEFTHOOK|SKIP)$/;
/** As a wrapper it has one name, whichever interpreter was meant. */
const PYTHON = /(?:^|\/)python[\d.]*$/;
const NEUTRAL_OPTION = /^(?:--|-[vq]+|--(?:verbose|quiet|silent|debug|no-colou?r))$/;
/** Without its monorepo package or its pinned version, an operand is still the same thing. */
const QUALIFIER = /^(?:\.\/)?(?:packages|apps|libs|crates)\/[^/]+\/|^\.\/|(?:[=<>~]=|@)\d[\w.,<>=*]{0,40}$/g;
const DATA_FILE = /\b[\w-]{1,60}\.(?:json|ya?ml|xml|csv|db|sqlite3?|zip|gz|xz|pdf|png|jpg|bin)\b/g;
const MAX_SEARCHED_LENGTH = 2000;

interface Task {
  task: string;
  /** The words between the program and the task. */
  launcher: string[];
  args: string[];
}

export function stepOf(command: ShellCommand): Step {
  const { task, launcher, args } = findTask(command.program, command.args);
  const isViewer = command.effect === 'look' && command.role !== 'steering';
  const operands = args.filter((_, at) => !isOption(args, at));
  const options = args.filter((arg, at) => isOption(args, at) && !NEUTRAL_OPTION.test(arg));
  const qualifiers = operands.flatMap((operand) => operand.match(QUALIFIER) ?? []).filter((part) => part !== './');
  // An unknown program that is left running is most likely a server.
  const job = jobOf(task, args) ?? (command.joint === '&' ? 'serve' : undefined);
  const isScript = SCRIPT_RUNNERS.has(command.program) && task !== command.program;
  const isOwnModule = command.wrappers.at(-1) === 'python -m' && task.includes('.');
  return {
    task: isOwnModule ? `${task.split('.').at(-1)}.py` : task,
    topics: isScript ? task.split(/[:_-]/) : dataFilesIn([...args, command.input ?? ''].join(' ')),
    job: command.writes.some(isEnvironmentFile) ? 'configure' : isViewer ? viewerJobOf(task) : job,
    launch: [...environmentOf(command), command.path, ...launcher].join(' '),
    options: [...options, ...new Set(qualifiers)].join(' '),
    operands: [...operands.map((operand) => operand.replace(QUALIFIER, '')), command.input ?? ''].join(' ').trim(),
  };
}

function dataFilesIn(text: string): string[] {
  return text.slice(0, MAX_SEARCHED_LENGTH).match(DATA_FILE) ?? [];
}

/** A plain word after a long option is taken for its value, and a path or a sentence for an operand. */
function isOption(args: string[], at: number): boolean {
  const [previous = '', arg = ''] = [args[at - 1], args[at]];
  if (arg.startsWith('-')) return true;
  return /^--[\w-]+$/.test(previous) && !NEUTRAL_OPTION.test(previous) && /^[\w-]+$/.test(arg);
}

function environmentOf({ variables, wrappers, words, args }: ShellCommand): string[] {
  const prefix = words.slice(0, -args.length - 1);
  return [
    ...Object.entries(variables).flatMap((variable) => (SKIPS_CHECKS.test(variable[0]) ? [] : variable.join('='))),
    ...prefix.filter((word) => PYTHON.test(word)),
    ...prefix.filter((_, index) => wrappers.includes('env') && prefix[index - 1] === '-u'),
    ...wrappers.filter((wrapper) => !NEUTRAL_WRAPPER.test(wrapper)),
  ];
}

function findTask(program: string, args: string[]): Task {
  const alias = ALIASES.get(program);
  if (alias) return findTask(alias, args);
  const isRunner = SCRIPT_RUNNERS.has(program);
  const isInterpreter = INTERPRETERS.has(program) || SHELLS.has(program);
  if (!isInterpreter && !WITH_VERBS.has(program)) return { task: program, launcher: [], args };
  const at = args.findIndex(
    (arg, index) =>
      (isInterpreter && INLINE_CODE.test(arg)) ||
      !(
        /^[-+]/.test(arg) ||
        (program === 'php' && args[index - 1] === '-d') ||
        TAKES_VALUE.test(args[index - 1] ?? '') ||
        (isRunner && RUNNER_WORD.test(arg))
      ),
  );
  const word = args[at];
  if (word === undefined) return { task: isInterpreter ? 'snippet' : program, launcher: [], args };
  const launcher = args.slice(0, at).filter((arg) => arg !== 'run');
  const rest = args.slice(at + 1);
  if (isInterpreter && launcher.includes('--test')) return { task: `${program} test`, launcher, args: args.slice(at) };
  if (isInterpreter && INLINE_CODE.test(word)) return { task: 'snippet', launcher, args: rest };
  const launchesInterpreter = isRunner && INTERPRETERS.has(word) && !SCRIPT_RUNNERS.has(word);
  const launched = launchesInterpreter ? word : BUILT_IN.get(`${program} ${word}`);
  if (launched) {
    const inner = findTask(launched, rest);
    return { ...inner, launcher: [...launcher, word, ...inner.launcher] };
  }
  const standsAlone = isRunner || !WITH_VERBS.has(program);
  return { task: standsAlone ? programName(word) : `${program} ${word}`, launcher, args: rest };
}
