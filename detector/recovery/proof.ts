import type { Attempt as Bare } from '../attempt.ts';
import type { Clues, StepClues } from './clues.ts';
import { type Job, REMEDIES } from './jobs.ts';
import { WAYS, type Ways } from './kinds.ts';

export type Attempt = Bare & { clues?: Clues };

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
/** The more was run since a failure, the less a success says about it. A substitute is tied to it most loosely. */
const MAX_TRIES = 12;
const MAX_TRIES_BEFORE_SUBSTITUTE = 4;

/** In a longer line these only lead up to the command that matters. */
const PRELIMINARY: readonly (Job | undefined)[] = ['configure', 'git-config', 'create', 'search', 'list', 'compare'];
/** Sharing one of these jobs does not make two commands alternatives. */
const TOO_BROAD: readonly Job[] = [...REMEDIES.filter((job) => job !== 'build' && job !== 'refresh'), 'vcs'];

/** How the later call shows that the failure was got past, if it does. */
export function prove(span: Span): Proof | undefined {
  const { failure, between, later } = span;
  const ways = failure.clues?.obstacle && WAYS[failure.clues.obstacle.kind];
  if (!ways || !getsPast(later, ways) || (ways.isDoubtful && isEdited(span))) return undefined;
  const tries = between.filter(({ clues, effect }) => clues?.steps && effect !== 'look').length;
  if (tries > MAX_TRIES) return undefined;
  const failed = suspects(failure);
  for (const suspect of failed.toReversed()) {
    const proof = proveAgain(span, suspect, ways);
    if (proof) return proof;
  }
  return ways.substitute && tries <= MAX_TRIES_BEFORE_SUBSTITUTE ? proveSubstitute(failed, later) : undefined;
}

/** Whether the later call ran the failed command again and no longer met its obstacle, with or without a lesson in it. */
export function outdates(span: Span): boolean {
  const { failure, later } = span;
  const isRunAgain = suspects(failure).some((failed) => stepsOf(later).some((step) => isSameWork(failed, step)));
  if (!isRunAgain || later.clues?.obstacle?.id === failure.clues?.obstacle?.id) return false;
  return later.outcome !== 'failed' || isEdited(span);
}

function proveAgain(span: Span, failed: StepClues, ways: Ways): Proof | undefined {
  const steps = stepsOf(span.later);
  const step = steps.findLastIndex(({ task }) => task === failed.task);
  const again = steps[step];
  if (!again || !failed.task || (ways.isDoubtful && !isSameWork(failed, again))) return undefined;
  const isOther = ({ task }: StepClues): boolean => task !== failed.task;
  const cures = callsWith(span, step, (one) => isOther(one) && ways.remedies.some((job) => job === one.job));
  const isVaried = varies(failed, again, ways, span);
  if (cures.length > 0) return { shape: 'repair', fix: isVaried ? [...new Set([...cures, span.later])] : cures, step };
  if (isVaried) return { shape: 'detour', fix: [span.later], step };
  if (!ways.anyCommand || isEdited(span) || !isSameWork(failed, again)) return undefined;
  const fix = callsWith(span, step, (one) => isOther(one) && one.job === undefined && one.launch !== undefined);
  return fix.length > 0 ? { shape: 'repair', fix, step } : undefined;
}

function proveSubstitute(failed: StepClues[], later: Attempt): Proof | undefined {
  const step = stepsOf(later).findIndex(
    ({ job, task }) =>
      job &&
      !TOO_BROAD.includes(job) &&
      failed.some((one) => one.job === job) &&
      failed.every((one) => one.task !== task),
  );
  return step < 0 ? undefined : { shape: 'detour', fix: [later], step };
}

/** The successful calls with a fitting command. What was tried before the obstacle was last met did not work. */
function callsWith({ failure, between, later }: Span, step: number, fits: (step: StepClues) => boolean): Attempt[] {
  const lastMet = between.findLastIndex(({ clues }) => clues?.obstacle?.id === failure.clues?.obstacle?.id);
  const isNew = (one: StepClues): boolean =>
    !stepsOf(failure).some((old) => isSameWork(old, one) && old.options === one.options);
  const fitsAnew = (steps: StepClues[]): boolean => steps.some((one) => fits(one) && isNew(one));
  const calls = between.slice(lastMet + 1).filter((call) => call.outcome !== 'failed' && fitsAnew(stepsOf(call)));
  if (fitsAnew(stepsOf(later).slice(0, step))) calls.push(later);
  return calls.slice(-MAX_FIX_CALLS);
}

/** A success, or a run that now gets as far as the work itself. */
function getsPast({ outcome, clues }: Attempt, { isDoubtful }: Ways): boolean {
  if (outcome !== 'failed') return outcome !== 'skipped';
  return !isDoubtful && (clues?.obstacle?.kind === 'code' || clues?.obstacle?.kind === 'other');
}

function varies(failed: StepClues, again: StepClues, { variation }: Ways, { failure, later }: Span): boolean {
  if (!variation || !failed.launch) return false;
  // Two snippets are different programs, so one that works says little about one that did not.
  if (failed.job === 'snippet' && failure.clues?.obstacle?.kind !== 'missing-program' && !isSameWork(failed, again)) {
    return false;
  }
  if (failure.place !== later.place || failed.launch !== again.launch) return true;
  if (variation === 'launch') return false;
  return isSameWork(failed, again) ? failed.options !== again.options : variation === 'operands';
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

function isSameWork(a: StepClues, b: StepClues): boolean {
  return a.task === b.task && a.operands === b.operands;
}

function stepsOf({ clues }: Attempt): StepClues[] {
  return clues?.steps ?? [];
}
