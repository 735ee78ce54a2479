import { findRecurring, hasCallLeft, hasOverdueDrafts, lacksBackend, readReviews } from '../../../reviewer/index.ts';
import type { Note, RecordedEvent } from '../../step.ts';
import { deliver, forgetUndelivered } from './deliver.ts';
import { findDueReview } from './due.ts';

export async function runReviewStep(recorded: RecordedEvent): Promise<Note[]> {
  if (recorded.event.type === 'start' || recorded.event.type === 'stop') await clearStaleReviews(recorded);
  if (recorded.event.type === 'stop' || recorded.event.type === 'end') await lookForConvention(recorded);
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

/** After capture, which has read the turn's failures and whose drafts have the first claim on a call. */
async function lookForConvention(recorded: RecordedEvent): Promise<void> {
  const { config, rootSessionFolder } = recorded;
  if (config.capture === 'off' || lacksBackend(config) || !hasCallLeft(recorded, rootSessionFolder)) return;
  const recurring = findRecurring(recorded);
  if (recurring) await (await import('./convention.ts')).askForConvention(recorded, recurring);
}
