import { riskOfArgument, riskOfDropping } from './arguments.ts';
import { type Command, isAssignment, readCommands, toVariable } from './command.ts';
import { dangerInName, dangerOf, gitVerb, RISKS, type Risk } from './dangers.ts';
import { holdsTools, inProject, type Place } from './folders.ts';
import { jobOf } from './known.ts';
import { riskOfVariable } from './variables.ts';
import { isFlag, looksLikePath } from './words.ts';

/** A fix, as shell text. */
export interface Fix {
  /** The agent's own command, which failed. */
  failed?: string;
  /** What is run first. */
  steps: readonly string[];
  /** The changed command that got past the failure. */
  retry?: string;
  /** The project's folder. Without it, every absolute path counts as outside the project. */
  root?: string;
  /** Where the commands start; by default, in the root. */
  cwd?: string;
}

const MAX_LENGTH = 32 * 1024;
const MAX_WORDS = 1000;
const SAME_PROGRAM = [/^(?:npm|pnpm|yarn|bun)$/, /^gradlew?$/, /^mvnw?$/, /^py(?:thon)?$/, /^g?(?:make)$/, /^g?sed$/];
const SANDBOX = /^(?:firejail|bwrap|sandbox-exec|nsjail|unshare|chroot|srt|echo)$/;
const LAUNCHER_OPTION =
  /^(?:--|-[CFTimrtcfew]|-it|--(?:rm|no-deps|no-install|no-sync|frozen|locked|offline|with|python|extra|all-extras|group|dev|filter|dir|prefix|cwd|project|workspace|workdir|env|name|command|auto-servernum)|-[an])$/;
const DISCARDED = /^(?:\/dev\/(?:null|stderr|stdout)|nul|\$null|\/tmp\/[\w-]+\.(?:log|out|txt))$/i;

/**
 * Why a person should read this fix before an agent is given it, or undefined when it is known to be harmless.
 * Only what the fix adds or changes is judged: the rest of the agent's own command would have run anyway.
 */
export function riskOf({ failed = '', steps, retry = '', root, cwd = '.' }: Fix): Risk | undefined {
  const texts = [failed, retry, ...steps];
  if (texts.some((text) => text.length > MAX_LENGTH || text.split(/[\s;&|]+/).length > MAX_WORDS)) return RISKS.unknown;
  const risks = [
    ...steps.flatMap((step) => risksOfLine(readCommands(step), [], { root, cwd })),
    ...risksOfLine(readCommands(retry), readCommands(failed), { root, cwd }),
  ];
  return mostTelling(risks);
}

export function mostTelling(risks: readonly (Risk | undefined)[]): Risk | undefined {
  return risks.find((risk) => risk && risk !== RISKS.unknown) ?? risks.find(Boolean);
}

function risksOfLine(commands: readonly Command[], failed: readonly Command[], start: Place): (Risk | undefined)[] {
  const unmatched = new Set(failed);
  const place = { ...start };
  const hasMoved = movesOf(commands) !== movesOf(failed);
  let goesOn = false;
  const risks = commands.flatMap((command) => {
    const own = counterpart(command, [...unmatched]);
    if (own) unmatched.delete(own);
    goesOn ||= own !== undefined && !jobOf(own) && !isSteering(own);
    const found = [
      ...risksOfSetting(command, own, place),
      ...(own ? risksOfChange(command, own, place, hasMoved) : risksOfStep(command, place)),
    ];
    // The agent's own `cd` says where its work is, even when the root is not known.
    if (isMove(command)) place.cwd = inProject(command.args[0] ?? '~', place) ?? '.';
    return found;
  });
  // `lint && commit` has become `commit`.
  const isWork = (command: Command): boolean => jobOf(command) === 'work';
  return goesOn && [...unmatched].some(isWork) && !commands.some(isWork) ? [...risks, RISKS.unchecks] : risks;
}

/** The command of the failed line that this one repeats or varies. */
function counterpart(command: Command, failed: readonly Command[]): Command | undefined {
  const { program, args } = command;
  const alike = failed.filter(
    (own) => own.program === program || SAME_PROGRAM.some((names) => names.test(own.program) && names.test(program)),
  );
  const same = alike.find((own) => isSame(own.args, args));
  if (same || isSteering(command)) return same;
  const varied = alike.find((own) => program !== 'git' || gitVerb(own.args) === gitVerb(args));
  return varied ?? failed.flatMap((own) => withoutWrapper(own, command) ?? [])[0];
}

/** `own` as it would be without a first word that only wrapped this command. */
function withoutWrapper(own: Command, { path, program }: Command): Command | undefined {
  const isWrapped = own.args[0] === path && !SANDBOX.test(own.program) && !looksLikePath(path);
  return isWrapped ? { ...own, path, program, args: own.args.slice(1) } : undefined;
}

/** What surrounds the program: variables, launchers, its folder and its redirects. */
function risksOfSetting(command: Command, own: Command | undefined, place: Place): (Risk | undefined)[] {
  const { variables, launchers, lead, path, writes, input } = command;
  const isNew = ([name, value]: [string, string]): boolean =>
    !own?.variables.some((old) => old[0] === name && old[1] === value);
  const isUncontained = own?.launchers.some(isContainer) && !launchers.some(isContainer) && !jobOf(command);
  return [
    ...variables.filter(isNew).map(([name, value]) => riskOfVariable(name, value, place)),
    ...added(launchers, own?.launchers).map((name) => (name === 'xargs' ? RISKS.unknown : dangerInName(name))),
    ...(isSame(lead, own?.lead ?? []) ? [] : lead.map((_, index) => riskOfLead(index, command, place))),
    isUncontained ? RISKS.unchecks : undefined,
    path === own?.path || holdsTools(path, place) ? undefined : RISKS.leaves,
    added(writes, own?.writes).every((file) => DISCARDED.test(file)) ? undefined : RISKS.deletes,
    input === own?.input ? undefined : RISKS.unknown,
  ];
}

function riskOfLead(index: number, { lead, launchers }: Command, place: Place): Risk | undefined {
  const [word = '', previous] = [lead[index], lead[index - 1]];
  const unsets = launchers.includes('env') && !launchers.some(isContainer);
  if (unsets && previous === '-u') return riskOfVariable(word, '', place);
  if (isFlag(word))
    return LAUNCHER_OPTION.test(word.replace(/=[\w@][\w/@-]*$/, '')) || (unsets && word === '-u')
      ? undefined
      : RISKS.unknown;
  if (word.includes('://')) return RISKS.downloads;
  return holdsTools(word, place) ? dangerInName(looksLikePath(word) ? '' : word) : RISKS.leaves;
}

function risksOfStep(command: Command, place: Place): (Risk | undefined)[] {
  const { path, args, isFallback } = command;
  if (isMove(command)) return [args.length === 1 && inProject(args[0] ?? '', place) ? undefined : RISKS.leaves];
  if (path === 'unset') return args.map((name) => riskOfVariable(name, '', place));
  if (path === 'export')
    return args.map((arg) => (isAssignment(arg) ? riskOfVariable(...toVariable(arg), place) : RISKS.unknown));
  if (path === '') return [];
  const job = jobOf(command);
  if (!job) return [dangerOf(command) ?? dangerInName([path, ...args.filter(isFlag)].join(' ')) ?? RISKS.unknown];
  // `|| true` and `|| echo` hide the failure instead of mending it.
  if (isFallback && job === 'look') return [RISKS.unchecks];
  return args.map((_, index) => riskOfArgument(index, { command, job, place }));
}

function risksOfChange(command: Command, own: Command, place: Place, hasMoved: boolean): (Risk | undefined)[] {
  const job = jobOf(command);
  const danger = job ? undefined : dangerOf(command);
  if (isSame(command.args, own.args)) return [hasMoved ? danger : undefined];
  // With other arguments it destroys or publishes something else.
  if (danger) return [danger];
  // A known command that has become an unknown one is no variation of it.
  if (!job && jobOf(own)) return risksOfStep(command, place);
  return [
    ...command.args.map((word, index) =>
      own.args.includes(word) ? undefined : riskOfArgument(index, { command, job, place }),
    ),
    ...(job === jobOf(own) ? added(own.args, command.args) : []).map((word) => riskOfDropping(word, job)),
  ];
}

function isMove({ path }: Command): boolean {
  return path === 'cd' || path === 'pushd';
}

function isSteering(command: Command): boolean {
  return isMove(command) || /^(?:export|unset|source|\.)$/.test(command.path);
}

function movesOf(commands: readonly Command[]): string {
  return JSON.stringify(commands.filter(isMove).map(({ args }) => args));
}

function isContainer(launcher: string): boolean {
  return /^(?:docker|podman)/.test(launcher);
}

function added(words: readonly string[], before: readonly string[] = []): string[] {
  return words.filter((word) => !before.includes(word));
}

function isSame(one: readonly string[], other: readonly string[]): boolean {
  return one.length === other.length && one.every((word, index) => word === other[index]);
}
