import type { Attempt } from '../attempt.ts';
import { isSameAction, type Signature } from '../signature.ts';
import { hasChanged, unchangedTries } from './history.ts';

/** Whether a call waits, follows a wait, or asks again about something that is still under way. */
export function isPolling(earlier: Attempt[], call: Signature, hasPausedSince?: (last: Attempt) => boolean): boolean {
  const previous = earlier.findLastIndex((other) => isSameAction(other, call));
  const last = earlier[previous];
  const between = last ? earlier.slice(previous + 1) : earlier.slice(-1);
  // `sleep 2; npm test` straight after an edit tries the edit.
  if (last && between.some(hasChanged)) return false;
  const hasJobRunning = earlier.findLast((other) => other.startsJob ?? hasChanged(other))?.startsJob;
  if (last && isHopeless(last, hasJobRunning) && unchangedTries(earlier, call).length >= 2) return false;
  if (last && call.effect === 'look' && hasJobRunning) return true;
  if (waitsForNothing(earlier, call, last)) return false;
  // A wait that follows a job is for that job's end, and no pause between two tries.
  if (call.effect === 'wait' || (!last?.isJob && between.some(({ effect }) => effect === 'wait'))) return true;
  if (!last?.symptoms?.readiness) return false;
  if (last.symptoms.readiness === 'pending') return true;
  return hasJobRunning ?? hasPausedSince?.(last) ?? false;
}

/** No pause mends a wrong call, though a running job may yet bring a program that is missing. */
function isHopeless({ symptoms }: Attempt, hasJobRunning = false): boolean {
  return symptoms?.isLasting === true && !symptoms.readiness && !(hasJobRunning && symptoms.cause);
}

/** Tests and type checks do not come right with time. One retry after a pause allows for a flaky test. */
function waitsForNothing(earlier: Attempt[], call: Signature, last?: Attempt): boolean {
  if (!call.check || !last?.symptoms || last.symptoms.cause || last.symptoms.readiness) return false;
  return !earlier.some(({ startsJob }) => startsJob) && unchangedTries(earlier, call).length >= 2;
}
