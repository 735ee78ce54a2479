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

/** How many times something was changed and tried: sightings with no change between are one round. */
export function rounds(seen: Attempt[], all: Attempt[]): number {
  let count = 0;
  let isFresh = true;
  for (const attempt of all) {
    const isSighting = seen.includes(attempt);
    isFresh ||= hasChanged(attempt) || (mayHaveChanged(attempt) && !seen.some((one) => isSameTask(one, attempt)));
    if (isFresh && isSighting) count++;
    isFresh &&= !isSighting;
  }
  return count;
}

/** The runs made on code that was put back on purpose, to see what failed before the work began. */
export function baselineRuns(attempts: Attempt[]): Set<Attempt> {
  const runs = new Set<Attempt>();
  let isReverted = false;
  for (const attempt of attempts) {
    const hasReverted = attempt.reverts && hasChanged(attempt);
    if (hasReverted || (hasChanged(attempt) && !attempt.onlyBuilds)) isReverted = attempt.reverts === 'lasting';
    if (hasReverted || isReverted) runs.add(attempt);
  }
  return runs;
}
