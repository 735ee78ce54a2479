import { hasOverdueDrafts, readReviews } from '../../../reviewer/index.ts';
import type { Note, RecordedEvent } from '../../step.ts';
import { deliver, forgetUndelivered } from './deliver.ts';
import { findDueReview } from './due.ts';

export async function runReviewStep(recorded: RecordedEvent): Promise<Note[]> {
  if (recorded.event.type === 'start' || recorded.event.type === 'stop') await clearStaleReviews(recorded);
  const reviews = readReviews(recorded);
  const delivered = await deliver(recorded, reviews);
  const due = findDueReview(recorded, reviews);
  return due ? [...delivered, ...(await (await import('./request.ts')).requestReview(recorded, due))] : delivered;
}

async function clearStaleReviews(recorded: RecordedEvent): Promise<void> {
  const reviews = readReviews(recorded);
  forgetUndelivered(recorded, reviews);
  if (reviews.some((review) => hasOverdueDrafts(review, recorded.now))) {
    (await import('../../../reviewer/lazy.ts')).releaseOverdueDrafts(recorded);
  }
}
