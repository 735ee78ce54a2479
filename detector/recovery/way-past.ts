import type { Attempt } from '../attempt.ts';

/** Commands that may run between a failure and the one that shows it gone. */
const MAX_TRIES = 4;

/**
 * The calls of a window that got past a failed one: those that passed since, up to one that did its job, with no edit
 * between. Digests tell only that it was overcome; what the remedy was takes the text (`meetings.ts`).
 */
export function wayPast(attempts: readonly Attempt[], failed: Attempt): Attempt[] {
  const passed: Attempt[] = [];
  const later = attempts
    .slice(attempts.indexOf(failed) + 1)
    .filter(({ effect }) => effect === 'run' || effect === 'change');
  for (const attempt of later.slice(0, MAX_TRIES + 1)) {
    if (attempt.edits) return [];
    if (attempt.outcome !== 'ok') continue;
    const isRerun = (attempt.task ?? attempt.action) === (failed.task ?? failed.action);
    if (attempt.action !== failed.action) passed.push(attempt);
    if (isRerun || (failed.check !== undefined && attempt.check === failed.check)) return passed;
  }
  return [];
}
