import { basename } from 'node:path';
import type { Digest } from '../../config/digest.ts';
import { MINUTE, SECOND } from '../../config/durations.ts';
import type { Attempt } from '../../detector/attempt.ts';
import type { FinishedCall } from '../../detector/call.ts';
import { remindedRule } from '../../detector/window.ts';
import type { Review } from '../../reviewer/reviews.ts';
import { isMutedCall } from '../mutes.ts';
import type { Moment, Observed } from '../step.ts';
import { isSolved } from './progress.ts';

export interface DueReview {
  purpose: 'loop' | 'activity';
  /** The ids of the attempts that failed this way, the current one last. */
  failures: Digest[];
  failed: Observed & FinishedCall;
}

/** Whether this event's failure is worth a review, by the window alone. Lessons and caps are looked at later. */
export function findDueReview(moment: Moment, reviews: readonly Review[]): DueReview | undefined {
  const failed = moment.observed.filter(({ attempt, call }) => call && attempt.outcome === 'failed');
  const current = failed.findLast((one) => one.loop) ?? failed.at(-1);
  if (!current?.call || isMutedCall(moment.mutes(), current.call)) return undefined;
  const { attempt, call, result, loop } = current;

  const related = loop?.attempts ?? moment.window.attempts.filter(({ failure }) => failure === attempt.failure);
  const earlier = related.filter((other) => hasFailed(other) && other.id !== attempt.id);
  const failures = [...earlier, attempt].map(({ id }) => id);
  if (reviews.some((review) => isAbout(review, failures))) return undefined;
  const isDue = loop
    ? failures.length >= moment.config.reviewer.loopFailures && !moment.mutes().rules.includes(loop.rule)
    : isSustained(moment) && hasRested(moment, reviews);
  return isDue ? { purpose: loop ? 'loop' : 'activity', failures, failed: { attempt, call, result } } : undefined;
}

export function isAbout(review: Review, failures: readonly Digest[]): boolean {
  return review.failures.some((id) => failures.includes(id));
}

function isSustained({ window, config: { reviewer }, now }: Moment): boolean {
  const { calls, actions, seconds, failures } = reviewer.activity;
  const attempts = window.attempts.filter(({ outcome }) => outcome !== 'skipped');
  if (attempts.length < calls || now - (attempts[0]?.at ?? now) < seconds * SECOND) return false;
  if (new Set(attempts.map(({ action }) => action)).size < actions) return false;
  const recent = attempts.slice(-Math.max(calls, reviewer.maxAttempts)).filter(hasFailed);
  return recent.filter((one) => !remindedRule(window, one) && !isSolved(window.attempts, one)).length >= failures;
}

function hasRested({ sessionFolder, callCount, now, config }: Moment, reviews: readonly Review[]): boolean {
  const { gapCalls, gapMinutes } = config.reviewer.activity;
  const last = reviews.findLast(
    ({ session, purpose }) => purpose === 'activity' && session === basename(sessionFolder),
  );
  return !last || (callCount - last.callCount >= gapCalls && now - last.at >= gapMinutes * MINUTE);
}

function hasFailed({ outcome }: Attempt): boolean {
  return outcome === 'failed';
}
