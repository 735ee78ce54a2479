import { hasOverdueDrafts, readReviews } from '../../reviewer/reviews.ts';
import type { Moment, Note } from '../step.ts';
import { deliver, forgetUndelivered } from './deliver.ts';
import { findDueReview } from './due.ts';

export async function runReviewStep(moment: Moment): Promise<Note[]> {
  if (moment.event.type === 'start' || moment.event.type === 'stop') await tidyUp(moment);
  const reviews = readReviews(moment);
  const delivered = await deliver(moment, reviews);
  const due = findDueReview(moment, reviews);
  return due ? [...delivered, ...(await (await import('./request.ts')).requestReview(moment, due))] : delivered;
}

async function tidyUp(moment: Moment): Promise<void> {
  const reviews = readReviews(moment);
  forgetUndelivered(moment, reviews);
  if (reviews.some((review) => hasOverdueDrafts(review, moment.now))) {
    (await import('../../reviewer/held-drafts.ts')).releaseOverdueDrafts(moment);
  }
}
