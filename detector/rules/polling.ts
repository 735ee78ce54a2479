import type { Attempt } from '../attempt.ts';
import { isSameAction, type Signature } from '../signature.ts';
import { hasChanged, unchangedTries } from './history.ts';

/** For a failure that waiting cannot cure. One allows for a flaky test. */
const RETRIES_AFTER_PAUSE = 1;

/** Whether a call waits, follows a wait, or asks again about something that is still under way. */
export function isPolling(earlier: Attempt[], call: Signature, hasPausedSince?: (last: Attempt) => boolean): boolean {
  const previous = earlier.findLastIndex((other) => isSameAction(other, call));
  const last = earlier[previous];
  const between = last ? earlier.slice(previous + 1) : earlier.slice(-1);
  // `sleep 2; npm test` straight after an edit tries the edit.
  if (last && between.some(hasChanged)) return false;
  const hasJobRunning = earlier.findLast((other) => other.startsJob ?? hasChanged(other))?.startsJob;
  if (last && isHopeless(last, hasJobRunning) && unchangedTries(earlier, call).length > RETRIES_AFTER_PAUSE)
    return false;
  if (last && call.effect === 'look' && hasJobRunning) return true;
  // A wait that follows a job is for that job's end, and no pause between two tries.
  if (call.effect === 'wait' || (!last?.isJob && between.some(({ effect }) => effect === 'wait'))) return true;
  if (!last?.symptoms?.readiness) return false;
  return last.symptoms.readiness === 'pending' || (hasJobRunning ?? hasPausedSince?.(last) ?? false);
}

/** No pause mends a wrong call or a failing check, unless a running job may yet bring what is missing. */
function isHopeless({ symptoms, check }: Attempt, hasJobRunning = false): boolean {
  return !hasJobRunning && !symptoms?.readiness && Boolean(symptoms?.isLasting ?? check);
}
