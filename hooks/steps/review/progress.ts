import type { Digest } from '../../../config/index.ts';
import { type Attempt, hasPassed, isSameAction, type Window, wayPast } from '../../../detector/index.ts';

/** Whether the action has worked since. */
export function isSolved(attempts: readonly Attempt[], failed: Attempt): boolean {
  return attempts.slice(attempts.indexOf(failed)).some((later) => hasPassed(later) && isSameAction(later, failed));
}

/** The newest of these failures, unless it has left the window, been solved, changed, or been got around. */
export function stillFailing({ attempts, reminded }: Window, ids: readonly Digest[]): Attempt | undefined {
  const failures = attempts.filter(({ id }) => ids.includes(id));
  const newest = failures.at(-1);
  if (!newest || isSolved(attempts, newest)) return undefined;
  const lastRun = attempts.findLast((other) => other.outcome === 'failed' && isSameAction(other, newest)) ?? newest;
  // The same failure seen through another filter has another digest, but stays in its loop.
  const isInLoop = reminded.some((loop) => loop.ids.includes(newest.id) && loop.ids.includes(lastRun.id));
  if (!isInLoop && !failures.some(({ failure }) => failure === lastRun.failure)) return undefined;
  return wayPast(attempts, lastRun).length > 0 ? undefined : lastRun;
}
