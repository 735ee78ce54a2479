import type { Attempt } from '../attempt.ts';
import type { StepClues } from './clues.ts';
import { type Job, REMEDIES } from './jobs.ts';
import { WAYS, type Ways } from './kinds.ts';

/** A failed call, a later call, and those between the two. */
export interface Span {
  failure: Attempt;
  between: Attempt[];
  later: Attempt;
}

export interface Proof {
  /** `repair`: something was done and the same action then worked. `detour`: another command did the job. */
  shape: 'repair' | 'detour';
  fix: Attempt[];
  /** Which of the later call's commands did the job. */
  step: number;
}

const MAX_FIX_CALLS = 3;
/** The more else was run since a failure, the less a success says about it. A substitute is tied to it most loosely. */
const MAX_TRIES = 12;
const MAX_TRIES_BEFORE_SUBSTITUTE = 4;
const MAX_TRIES_BEFORE_STAND_IN = 1;

/** In a longer line these only lead up to the command that matters. */
const PRELIMINARY: readonly (Job | undefined)[] = ['configure', 'git-config', 'create', 'search', 'list', 'compare'];
const CHECKS: readonly (Job | undefined)[] = ['test', 'typecheck', 'lint'];
/** Two commands with one of these jobs are alternatives only if they work on the same thing. */
const TOO_BROAD: readonly Job[] = REMEDIES.filter((job) => job !== 'build' && job !== 'refresh');

/** How the later call shows that the failure was got past, if it does. */
export function prove(span: Span): Proof | undefined {
  const { failure, between, later } = span;
  const ways = failure.clues?.obstacle && WAYS[failure.clues.obstacle.kind];
  if (!ways || later.outcome === 'skipped' || (ways.isDoubtful && (later.outcome === 'failed' || isEdited(span))))
    return undefined;
  const tries = between.filter(
    (call) => call.clues?.steps && call.effect !== 'look' && !meetsSame(call, failure),
  ).length;
  if (tries > MAX_TRIES) return undefined;
  const failed = suspects(failure);
  const proofs = failed.toReversed().map((suspect) => proveAgain(span, suspect, ways));
  if (ways.substitute && tries <= MAX_TRIES_BEFORE_SUBSTITUTE) proofs.push(proveSubstitute(failed, later, ways));
  if (ways.byTopic && tries <= MAX_TRIES_BEFORE_STAND_IN && !isEdited(span)) proofs.push(proveByTopic(failed, later));
  return proofs.find((proof) => proof && (later.outcome !== 'failed' || failedFurtherOn(span, proof)));
}

/** Whether the later call ran the failed command again and no longer met its obstacle, with or without a lesson in it. */
export function outdates(span: Span): boolean {
  const { failure, later } = span;
  const isRunAgain = suspects(failure).some((failed) => stepsOf(later).some((step) => isSameWork(failed, step)));
  if (!isRunAgain || meetsSame(later, failure)) return false;
  return later.outcome !== 'failed' || isEdited(span);
}

function proveAgain(span: Span, failed: StepClues, ways: Ways): Proof | undefined {
  const steps = stepsOf(span.later);
  const step = steps.findLastIndex(({ task }) => task === failed.task);
  const again = steps[step];
  if (!again || !failed.task || (ways.isDoubtful && !isSameWork(failed, again))) return undefined;
  const isOther = (one: StepClues): boolean =>
    !isSameWork(one, failed) && (one.task !== failed.task || isSameWork(failed, again));
  // The failed command itself may do the refreshing, given an option such as `--update`.
  const refreshes = ({ job }: StepClues): boolean => job === 'refresh' && failed.job === 'test';
  const cures = callsWith(
    span,
    step,
    (one) => (isOther(one) || refreshes(one)) && ways.remedies.some((job) => job === one.job),
  );
  const isVaried = varies(failed, again, ways, span);
  if (cures.length > 0) return { shape: 'repair', fix: isVaried ? [...new Set([...cures, span.later])] : cures, step };
  if (isVaried) return { shape: 'detour', fix: [span.later], step };
  if (!ways.anyCommand || isEdited(span) || !isSameWork(failed, again)) return undefined;
  const fix = callsWith(span, step, (one) => isOther(one) && one.job === undefined && one.launch !== undefined);
  return fix.length > 0 ? { shape: 'repair', fix, step } : undefined;
}

function proveSubstitute(failed: StepClues[], later: Attempt, { isDoubtful }: Ways): Proof | undefined {
  const standsIn = (step: StepClues, one: StepClues): boolean =>
    step.job !== undefined &&
    step.job !== 'vcs' &&
    step.job === one.job &&
    (step.operands === one.operands || !(isDoubtful || TOO_BROAD.includes(step.job)));
  const step = stepsOf(later).findIndex(
    (step) => failed.some((one) => standsIn(step, one)) && failed.every(({ task }) => task !== step.task),
  );
  return step < 0 ? undefined : { shape: 'detour', fix: [later], step };
}

/** `npm run css` for a missing `build:css`, or Python reading the file that a missing `jq` was to read. */
function proveByTopic(failed: StepClues[], later: Attempt): Proof | undefined {
  const standsIn = ({ job, task, topics }: StepClues, one: StepClues): boolean =>
    task !== one.task &&
    (job === undefined || job === 'snippet' || job === 'dump' || one.job === undefined) &&
    !['vcs', 'create', 'clean', 'install'].includes(job ?? '') &&
    topics?.some((topic) => one.topics?.includes(topic)) === true;
  const step = stepsOf(later).findIndex((step) => failed.some((one) => standsIn(step, one)));
  return step < 0 || later.outcome === 'failed' ? undefined : { shape: 'detour', fix: [later], step };
}

/**
 * The successful calls with a fitting command. What was tried before the obstacle was last met did not work,
 * except git's settings, which add up.
 */
function callsWith({ failure, between, later }: Span, step: number, fits: (step: StepClues) => boolean): Attempt[] {
  const lastMet = between.findLastIndex((call) => meetsSame(call, failure));
  const isNew = (one: StepClues): boolean =>
    !stepsOf(failure).some((old) => isSameWork(old, one) && old.options === one.options);
  const fitsAnew = (steps: StepClues[]): boolean => steps.some((one) => fits(one) && isNew(one));
  const stillCounts = (call: Attempt, at: number): boolean => at > lastMet || stepsOf(call)[0]?.job === 'git-config';
  const calls = between.filter(
    (call, at) => call.outcome !== 'failed' && stillCounts(call, at) && fitsAnew(stepsOf(call)),
  );
  if (fitsAnew(stepsOf(later).slice(0, step))) calls.push(later);
  return calls.slice(-MAX_FIX_CALLS);
}

/** Whether a call that failed had still got past the obstacle, as far as the work itself. */
function failedFurtherOn({ failure, later }: Span, { shape, step }: Proof): boolean {
  const kind = later.clues?.obstacle?.kind;
  const before = stepsOf(later).slice(0, step);
  // Once some tests pass, what the others complain of no longer keeps the suite from running.
  const hasRunTests = Boolean(later.symptoms?.passed) && !meetsSame(later, failure);
  if (kind === 'code' || hasRunTests) return !before.some(({ job }) => CHECKS.includes(job));
  return kind === 'other' && shape === 'repair' && before.length === 0;
}

function varies(
  failed: StepClues,
  again: StepClues,
  { variation, isDoubtful }: Ways,
  { failure, later }: Span,
): boolean {
  if (!variation || !failed.launch || failed.job === 'create' || failed.job === 'clean') return false;
  // Two snippets are different programs, so one that works says little about one that did not.
  if (failed.job === 'snippet' && failure.clues?.obstacle?.kind !== 'missing-program' && !isSameWork(failed, again)) {
    return false;
  }
  if (variation === 'folder') {
    return failure.place !== later.place && failed.launch === again.launch && isSameWork(failed, again);
  }
  if (failed.launch !== again.launch) return true;
  if (failure.place !== later.place) return !isDoubtful || failed.options === again.options;
  if (variation === 'launch') return false;
  if (isSameWork(failed, again)) return failed.options !== again.options;
  // An option's value cannot always be told from an operand, as in `psql -U admin`.
  const addsSetting = failure.clues?.obstacle?.kind === 'setting' && again.options && again.options !== failed.options;
  return variation === 'operands' || Boolean(addsSetting);
}

/** The commands of a failed call that may be the one that failed. */
function suspects(failure: Attempt): StepClues[] {
  const steps = stepsOf(failure);
  const blamed = steps[failure.clues?.obstacle?.step ?? -1];
  if (blamed) return [blamed];
  const main = steps.filter(({ job }) => !PRELIMINARY.includes(job));
  return main.length > 0 ? main : steps;
}

function isEdited({ between, later }: Span): boolean {
  return later.clues?.editsCode === true || between.some(({ clues }) => clues?.editsCode);
}

function meetsSame(call: Attempt, failure: Attempt): boolean {
  return call.clues?.obstacle?.id === failure.clues?.obstacle?.id;
}

function isSameWork(a: StepClues, b: StepClues): boolean {
  return a.task === b.task && a.operands === b.operands;
}

function stepsOf({ clues }: Attempt): StepClues[] {
  return clues?.steps ?? [];
}
