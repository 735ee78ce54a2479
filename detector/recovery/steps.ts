import { posix } from 'node:path';
import type { FinishedCall } from '../call.ts';
import type { Cause } from '../failure/causes.ts';
import { isPathLike, mentions } from '../words.ts';
import { operandsOf } from './arguments.ts';
import { editsCode } from './code-edits.ts';
import { type Command, spell } from './command.ts';
import type { Pair } from './difference.ts';
import { type Job, REMEDIES } from './jobs.ts';
import { hasSameVerb, onlyAsks } from './pairing.ts';
import { type Adjustment, changeKey } from './remedy.ts';
import type { Run } from './run.ts';
import { suspectsOf } from './suspects.ts';

/** A call since a failure that may bear on it. */
export interface Between {
  finished: FinishedCall;
  run?: Run;
  /** The files of local settings that it edited, from the repository's root. */
  settings: string[];
  editsCode: boolean;
}

/** `named`: the failure and the step name the same thing. `fits`: its job cures such failures. `maybe`: it only came between. */
const FITS = ['named', 'fits', 'maybe'] as const;

export interface Steps {
  fit?: (typeof FITS)[number];
  changes: Adjustment[];
  calls: FinishedCall[];
}

const SET_UP: Job[] = ['install', 'configure', 'prepare', 'build'];
/** The jobs that can cure a well-known failure, whatever else was done meanwhile. */
const CURES: Partial<Record<Cause['kind'], readonly Job[]>> = {
  'missing-program': SET_UP,
  'missing-module': SET_UP,
  'missing-build': ['install', 'prepare', 'build'],
  setting: [...SET_UP, 'git-config', 'serve'],
  version: [...SET_UP, 'clean'],
  permission: ['configure'],
  service: ['serve', 'configure', 'prepare', 'clean'],
  stale: ['refresh', 'install', 'prepare'],
  offline: ['configure'],
};
/** No step helps with these: the command itself has to change. */
const NO_STEP = /^(?:missing-(?:script|branch)|usage|shell|no-tests|timeout|path)$/;
const DID_NOTHING = /already up.to.date|^up to date|nothing to (?:be done|do|install)|^Requirement already satisfied/im;
const RUNS_SCRIPTS = /^(?:make|just|rake|task|mise|p?npm|yarn|bun|composer|mix)$/;
const ENDS_PROCESS = /^(?:kill|pkill|killall|taskkill|Stop-Process)$/i;
const PICKS_TESTS = /^(?:-[kt]|-run|--grep)$/;
const UPDATES = /^-u$|update/;
const ABOUT_FORMAT = /format|fmt|lint|style|check|sort|fix|correct|\bdiff\b/i;
/** As a temporary folder has: letters and digits in turn. */
const RANDOM_SUFFIX = /(?<=[-_.])(?=\w*\d[a-z]+\d|\w*[a-z]\d+[a-z])[a-z\d]{6,12}$/i;
const MAX_STEPS = 3;
const MIN_NAME_LENGTH = 6;

interface Offer {
  fit?: Steps['fit'];
  change: Adjustment;
  call: FinishedCall;
  /** It clears something away, which a step after it on its line may depend on. */
  clears?: boolean;
}

/** Of what was done between a failure and its proof, the steps that fit it best. */
export function stepsBetween(pair: Pair, between: readonly Between[], cause: Cause, said: string, root: string): Steps {
  const { failed, proof } = pair;
  const sameLine = commandsBefore(pair).filter(({ source }) => !/^(?:export|unset)$/.test(source.path));
  const isCandidate = ({ finished }: Run, step: Command): boolean =>
    isNew(step, pair) && mayCure(step, finished.result.output, cause);
  const acting = between.filter(
    ({ run, settings }) => settings.length > 0 || (run && completed(run).some((step) => isCandidate(run, step))),
  );
  const isSole = acting.length + Number(sameLine.some((step) => isCandidate(proof, step))) === 1;
  const offerOf = (run: Run, step: Command): Offer | [] => {
    const { finished: call, commands } = run;
    if (!isCandidate(run, step)) return [];
    // When one call was all that changed, it need not be of a kind that is known to help.
    const fit =
      fitOf(step, call.result.output, cause, said) ??
      (isSole && (step.job !== 'refresh' || failed.job === 'vcs' || failed.job === 'lint') ? 'maybe' : undefined);
    const clears = step.job === 'clean' || (step.job === undefined && step.source.effect === 'change');
    return { fit, change: toStep(step, feedersOf(step, commands), failed, root), call, clears };
  };
  const offers: Offer[] = [
    ...between.flatMap(({ finished, run, settings }) => [
      ...settings.map((path) => ({ fit: settingFit(cause), change: { kind: 'edit', path } as const, call: finished })),
      ...(run ? completed(run).flatMap((step) => offerOf(run, step)) : []),
    ]),
    ...sameLine.flatMap((step) => offerOf(proof, step)),
  ];
  const fit = FITS.find((wanted) => offers.some((one) => one.fit === wanted));
  const isChosen = (offer: Offer, at: number): boolean =>
    offer.fit === fit ||
    (offer.clears === true && offers.slice(at).some((one) => one.fit === fit && one.call === offer.call));
  const byKey = new Map((fit ? offers.filter(isChosen) : []).map((one) => [changeKey(one.change), one]));
  const chosen = [...byKey.values()].slice(-MAX_STEPS);
  return { fit, changes: chosen.map(({ change }) => change), calls: [...new Set(chosen.map(({ call }) => call))] };
}

/** Those that share the proof's line and come before the command that does the job. */
export function commandsBefore({ proof: { commands }, later }: Pair): Command[] {
  return commands.slice(
    0,
    commands.findIndex(({ source }) => source === later.source),
  );
}

/** A formatter has done its part even when it ends by listing what it could not mend. */
function completed(run: Run): Command[] {
  if (run.outcome !== 'failed') return run.commands;
  const last = suspectsOf(run).at(-1);
  const end = last ? run.commands.indexOf(last) : 0;
  return run.commands.filter(({ job }, at) => job === 'refresh' || (at < end && job !== undefined));
}

/** What the failed call did too cannot be what it lacked. */
function isNew(step: Command, { failed, failure }: Pair): boolean {
  const isSameVerb = step.job !== undefined || hasSameVerb(failed, step);
  if (step.task === failed.task && step.job === failed.job && step.job !== 'install' && isSameVerb) return false;
  const isSame = (old: Command): boolean =>
    old.source.text === step.source.text || (step.job === 'refresh' && old.job === 'refresh' && old.task === step.task);
  return !failure.commands.some(isSame);
}

function settingFit({ kind }: Cause): Steps['fit'] {
  return kind === 'setting' || kind === 'service' ? 'fits' : kind === 'other' || kind === 'code' ? 'maybe' : undefined;
}

/** Looks, checks, errands and edits to the code change nothing that a failure could depend on. */
function mayCure({ job, source }: Command, output: string, { kind }: Cause): boolean {
  const isIdle = (source.effect === 'look' && source.role !== 'steering') || source.effect === 'wait';
  const didNothing = job === 'install' && DID_NOTHING.test(output) && !/installed|added/i.test(output);
  if (NO_STEP.test(kind) || isIdle || didNothing || onlyAsks(source)) return false;
  if (job === 'create' && CURES[kind]) return false;
  return job === undefined ? !editsCode(source) : REMEDIES.some((one) => one === job);
}

function fitOf(step: Command, output: string, cause: Cause, said: string): Steps['fit'] {
  const { job, source } = step;
  const cures = CURES[cause.kind];
  if ((job === undefined && !isProjects(step)) || (ENDS_PROCESS.test(source.program) && cause.kind !== 'service'))
    return undefined;
  if (isNamed(step, output, cause, said)) return 'named';
  // Formatting the code mends nothing but its format.
  if (job === 'refresh' && !step.args.some((arg) => UPDATES.test(arg)) && !ABOUT_FORMAT.test(said)) return undefined;
  if (job !== undefined && cures) return cures.includes(job) ? 'fits' : undefined;
  return 'maybe';
}

/** The failure advises this step, or the step brings what the failure misses. */
function isNamed(step: Command, output: string, { name }: Cause, said: string): boolean {
  const { head, args, job } = step;
  const brings = job === 'install' ? operandsOf(step).join(' ') : job === undefined ? output : '';
  if (name && brings.toLowerCase().includes(name.toLowerCase().replaceAll('_', '-'))) return true;
  const words = [head.at(-1) ?? '', ...args].filter((word) => word.length >= MIN_NAME_LENGTH && !isPathLike(word));
  return job !== 'clean' && words.some((word) => mentions(said, word));
}

/** A script, a target or a program of the project's own. */
function isProjects({ head, source }: Command): boolean {
  return head.some((word) => /^[\w.][^$]*[/\\]|\.\w{2,3}$/.test(word)) || RUNS_SCRIPTS.test(source.program);
}

/** The commands before it in its pipeline, without which it would have no input. */
function feedersOf(step: Command, commands: Command[]): Command[] {
  const earlier = commands.slice(0, commands.indexOf(step));
  return earlier.slice(earlier.findLastIndex(({ source }) => source.joint !== '|') + 1);
}

/** A command as a step for any task: the files that it rewrites, and the ids of that day, become placeholders. */
function toStep(step: Command, feeders: Command[], failed: Command, root: string): Adjustment {
  const { source, variables, head, job } = step;
  const args = step.args.flatMap((arg, at, all) => {
    if (job === 'refresh' && (PICKS_TESTS.test(arg) || PICKS_TESTS.test(all[at - 1] ?? ''))) return [];
    if (job === 'refresh' && /^[^-].*\.[a-z{][\w,]*\}?$/i.test(arg)) return '<files>';
    if (ENDS_PROCESS.test(source.program) && /^\d{3,}$/.test(arg)) return '<pid>';
    if (/^[0-9a-f]{12,64}$/.test(arg)) return '<id>';
    if (job === 'git-config' && all[at - 1] === 'user.name') return '<name>';
    if (job === 'clean' && RANDOM_SUFFIX.test(arg)) return arg.replace(RANDOM_SUFFIX, '<id>');
    return arg.startsWith(`${step.folder}/`) ? arg.slice(step.folder.length + 1) : arg;
  });
  const settings = Object.entries(source.path === 'export' ? {} : variables).map(
    ([name, value]) => `${name}=${spell([value])}`,
  );
  const words = spell([...head, ...args.filter((arg, at) => arg !== '<files>' || args.indexOf(arg) === at)]);
  const own = source.writes.length > 0 && job === 'configure' ? source.text : [...settings, words].join(' ');
  const command = [...feeders.map((feeder) => feeder.source.text), own].join(' | ');
  const isElsewhere = step.namesFolder && step.folder !== failed.folder && job !== 'git-config';
  return { kind: 'step', command, ...(isElsewhere && { folder: posix.relative(root, step.folder) || '.' }) };
}
