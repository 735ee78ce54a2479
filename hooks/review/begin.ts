import { basename } from 'node:path';
import type { Digest } from '../../config/digest.ts';
import type { ReviewJob } from '../../reviewer/job.ts';
import { refundCall, reserveCall } from '../../reviewer/ledger.ts';
import { addReview, openReviews, type Review } from '../../reviewer/reviews.ts';
import { logError } from '../../store/error-log.ts';
import type { Moment } from '../step.ts';
import { isAbout } from './due.ts';

/** Takes a call from the caps and opens its review. Undefined when there is none, or another hook was quicker. */
export function beginReview(
  moment: Moment,
  details: Pick<Review, 'purpose' | 'failures' | 'drafts' | 'asked'>,
): string | undefined {
  return openReviews(moment).update((data) => {
    if (data.reviews.some((review) => isAbout(review, details.failures))) return undefined;
    const ticket = reserveCall(moment, moment.rootSessionFolder, details.purpose);
    if (!ticket) return undefined;
    const { sessionFolder, now, callCount } = moment;
    addReview(data, { ...ticket, ...details, session: basename(sessionFolder), at: now, callCount });
    return ticket.id;
  });
}

/** False when the worker could not start. The review is then as if never begun. */
export async function handToWorker(moment: Moment, job: Omit<ReviewJob, 'kind'>): Promise<boolean> {
  try {
    await (await import('../../reviewer/start-worker.ts')).startWorker(moment, { kind: 'review', ...job });
    return true;
  } catch (error) {
    logError(moment.home, 'review', error);
    refundCall(moment.home, job.id, 'its worker could not start');
    openReviews(moment).update((data) => {
      data.reviews = data.reviews.filter(({ id }) => id !== job.id);
    });
    return false;
  }
}

/** A call that was ignored, refused or interrupted is in the window as skipped, and is not shown. */
export function recentAttempts({ window, config }: Moment): Digest[] {
  const shown = window.attempts.filter(({ outcome }) => outcome !== 'skipped');
  return shown.slice(-config.reviewer.maxAttempts).map(({ id }) => id);
}
