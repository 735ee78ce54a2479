import type { Attempt } from '../attempt.ts';
import { isSameAction, isSameTask, type Signature } from '../signature.ts';

/** A failed edit or install has changed nothing. A skipped one may have. */
export function hasChanged({ effect, outcome, changesFirst }: Attempt): boolean {
  return effect === 'change' && (outcome !== 'failed' || changesFirst === true);
}

/** A script or tool that unloop does not know gets the benefit of the doubt. */
function mayHaveChanged(attempt: Attempt): boolean {
  const isUnknownWork = attempt.effect !== 'look' && attempt.effect !== 'wait' && !attempt.check && !attempt.failure;
  return isUnknownWork || hasChanged(attempt);
}

/** The attempts since something other than this action last changed, or may have. */
function sinceLastChange(earlier: Attempt[], action: Signature): Attempt[] {
  const isChange = (other: Attempt): boolean =>
    other.precedesMessage ?? (!isSameAction(other, action) && mayHaveChanged(other));
  return earlier.slice(earlier.findLastIndex(isChange) + 1);
}

/** The earlier tries of an action with nothing changed since, back to its last proven success. */
export function unchangedTries(earlier: Attempt[], action: Signature): Attempt[] {
  const tries = sinceLastChange(earlier, action).filter(
    (one) => isSameAction(one, action) && one.outcome !== 'skipped',
  );
  return tries.slice(tries.findLastIndex(hasPassed) + 1);
}

export function hasPassed({ outcome, isUnproven }: Attempt): boolean {
  return outcome === 'ok' && !isUnproven;
}

export function isFailedRun({ outcome, kind }: Attempt): boolean {
  return outcome === 'failed' && kind !== 'edit';
}

/** Whether something changed, or may have, after the first of these attempts and before the last one ran. */
export function isChangedBetween([first, ...rest]: Attempt[]): boolean {
  const isRerun = (attempt: Attempt): boolean => [first, rest.at(-1)].some((end) => end && isSameTask(end, attempt));
  return rest.some((attempt) => hasChanged(attempt) || (mayHaveChanged(attempt) && !isRerun(attempt)));
}

/** The runs that were meant to fail: on code that was put back to see what failed before, or broken on purpose. */
export function experiments(attempts: Attempt[]): Set<Attempt> {
  const runs = new Set<Attempt>();
  let isReverted = false;
  for (const attempt of attempts) {
    const hasReverted = attempt.reverts && hasChanged(attempt);
    if (hasReverted || (hasChanged(attempt) && !attempt.onlyBuilds)) isReverted = attempt.reverts === 'lasting';
    if (hasReverted || isReverted) runs.add(attempt);
  }
  for (const run of attempts.filter(isFailedRun)) if (isProvoked(run, attempts, runs)) runs.add(run);
  return runs;
}

/** The change before it was taken back straight after it, and the run had not been failing by itself. */
function isProvoked(run: Attempt, attempts: Attempt[], intended: Set<Attempt>): boolean {
  const at = attempts.indexOf(run);
  const [broke] = attempts.slice(0, at + 1).findLast(hasChanged)?.edits ?? [];
  const mend = attempts.slice(at + 1).find(hasChanged);
  const isUndone = mend?.reverts ?? mend?.edits?.some(({ from, to }) => to === broke?.from && from === broke.to);
  const before = attempts.slice(0, at).findLast((one) => isSameTask(one, run));
  return Boolean(isUndone) && before !== undefined && (hasPassed(before) || intended.has(before));
}
