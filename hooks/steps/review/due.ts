import { basename } from 'node:path';
import { type Digest, MINUTE, SECOND } from '../../../config/index.ts';
import { type Attempt, type FinishedCall, remindedRule } from '../../../detector/index.ts';
import type { Review } from '../../../reviewer/index.ts';
import { isMutedCall } from '../../mutes.ts';
import type { Observed, RecordedEvent } from '../../step.ts';
import { isSolved } from './progress.ts';

export interface DueReview {
  purpose: 'loop' | 'activity';
  /** The ids of the attempts that failed this way, the current one last. */
  failures: Digest[];
  failed: Observed & FinishedCall;
}

/** Whether this event's failure is worth a review, by the window alone. Lessons and caps are looked at later. */
export function findDueReview(recorded: RecordedEvent, reviews: readonly Review[]): DueReview | undefined {
  const failed = recorded.observed.filter(({ attempt, call }) => call && attempt.outcome === 'failed');
  const current = failed.findLast((one) => one.loop) ?? failed.at(-1);
  if (!current?.call || isMutedCall(recorded.mutes(), current.call)) return undefined;
  const { attempt, call, result, loop } = current;

  const related = loop?.attempts ?? recorded.window.attempts.filter(({ failure }) => failure === attempt.failure);
  const earlier = related.filter((other) => hasFailed(other) && other.id !== attempt.id);
  const failures = [...earlier, attempt].map(({ id }) => id);
  if (reviews.some((review) => isAbout(review, failures))) return undefined;
  const isDue = loop
    ? failures.length >= recorded.config.reviewer.loopFailures && !recorded.mutes().rules.includes(loop.rule)
    : isSustained(recorded) && hasRested(recorded, reviews);
  return isDue ? { purpose: loop ? 'loop' : 'activity', failures, failed: { attempt, call, result } } : undefined;
}

export function isAbout(review: Review, failures: readonly Digest[]): boolean {
  return review.failures.some((id) => failures.includes(id));
}

function isSustained({ window, config: { reviewer }, now }: RecordedEvent): boolean {
  const { calls, actions, seconds, failures } = reviewer.activity;
  const attempts = window.attempts.filter(({ outcome }) => outcome !== 'skipped');
  if (attempts.length < calls || now - (attempts[0]?.at ?? now) < seconds * SECOND) return false;
  if (new Set(attempts.map(({ action }) => action)).size < actions) return false;
  const recent = attempts.slice(-Math.max(calls, reviewer.maxAttempts)).filter(hasFailed);
  return recent.filter((one) => !remindedRule(window, one) && !isSolved(window.attempts, one)).length >= failures;
}

function hasRested({ sessionFolder, callCount, now, config }: RecordedEvent, reviews: readonly Review[]): boolean {
  const { gapCalls, gapMinutes } = config.reviewer.activity;
  const last = reviews.findLast(
    ({ session, purpose }) => purpose === 'activity' && session === basename(sessionFolder),
  );
  return !last || (callCount - last.callCount >= gapCalls && now - last.at >= gapMinutes * MINUTE);
}

function hasFailed({ outcome }: Attempt): boolean {
  return outcome === 'failed';
}
