import type { Attempt } from '../attempt.ts';
import { isSameTask } from '../signature.ts';
import { baselineRuns, hasPassed } from './history.ts';
import { hasProgressed, isSameFailure } from './likeness.ts';
import type { RuleInput } from './rule.ts';

/**
 * The attempts that have met the latest one's failure while the agent was at work on it, oldest first.
 * The trail ends at a success, at a baseline run, and where the agent had turned to other things.
 */
export function sightings({ latest, earlier, settings }: RuleInput, isAlike = isSameFailure): Attempt[] {
  if (!isFailedRun(latest)) return [];
  const baseline = baselineRuns([...earlier, latest]);
  if (baseline.has(latest)) return [];
  const found = [latest];
  let next = latest;
  let callsBetween = 0;
  let isCommittedNext = false;
  const filesBetween = new Set<string>();
  for (const attempt of earlier.toReversed()) {
    if (hasPassed(attempt) && (attempt.check === 'tests' || found.some((one) => isSameTask(one, attempt)))) break;
    const isElsewhere = attempt.action === next.action && attempt.place !== next.place;
    if (isFailedRun(attempt) && !isElsewhere && isAlike(attempt, next)) {
      // Work that is committed just after a check has failed was not about that failure.
      if (baseline.has(attempt) || (isCommittedNext && attempt.check)) break;
      found.unshift(attempt);
      next = attempt;
      callsBetween = 0;
      isCommittedNext = false;
      filesBetween.clear();
    } else if (attempt.kind !== 'other') {
      if (attempt.commits || attempt.edits) isCommittedNext = !attempt.edits && attempt.outcome === 'ok';
      for (const { file } of attempt.edits ?? []) filesBetween.add(file);
      if (++callsBetween > settings.maxCallsBetween || filesBetween.size > settings.maxFilesBetween) break;
    }
  }
  return found;
}

export function isFailedRun({ outcome, kind }: Attempt): boolean {
  return outcome === 'failed' && kind !== 'edit';
}

/** Each sighting may be like the next, through its filter, while the first and the last show progress. */
export function sinceProgress(seen: Attempt[]): Attempt[] {
  return seen.slice(seen.findLastIndex((one, at) => seen.slice(at + 1).some((later) => hasProgressed(one, later))) + 1);
}
