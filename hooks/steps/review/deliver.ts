import { basename } from 'node:path';
import { MINUTE } from '../../../config/index.ts';
import { changeReview, type Review } from '../../../reviewer/index.ts';
import type { Note, RecordedEvent } from '../../step.ts';
import { recallByName } from '../recall/offer.ts';
import { findingNote, newsNote } from './notes.ts';
import { stillFailing } from './progress.ts';

/** What this session's finished reviews have to say. Each is taken under the lock, so parallel hooks say it once. */
export async function deliver(recorded: RecordedEvent, reviews: readonly Review[]): Promise<Note[]> {
  const notes: Note[] = [];
  for (const review of reviews.filter(({ session }) => session === basename(recorded.sessionFolder))) {
    if (review.finding && recorded.reachesModel) notes.push(...(await deliverFinding(recorded, review)));
    const news = review.news && changeReview(recorded, review.id, { news: undefined })?.news;
    if (news) notes.push(newsNote(news));
  }
  return notes;
}

async function deliverFinding(recorded: RecordedEvent, review: Review): Promise<Note[]> {
  const finding = changeReview(recorded, review.id, { finding: undefined })?.finding;
  const attempt = isStale(review, recorded) ? undefined : stillFailing(recorded.window, review.failures);
  if (!finding || !attempt) return [];
  const recalled = await recallByName(recorded, finding.lesson, attempt);
  return recalled.length > 0 ? [findingNote(finding), ...recalled] : [];
}

/** A session that has ended never collects its verdict, whose text must not stay on the disk. */
export function forgetUndelivered(recorded: RecordedEvent, reviews: readonly Review[]): void {
  for (const review of reviews.filter((one) => (one.finding || one.news) && isStale(one, recorded))) {
    changeReview(recorded, review.id, { finding: undefined, news: undefined });
  }
}

function isStale({ at }: Review, { now, config }: RecordedEvent): boolean {
  return now - at > config.window.maxAgeMinutes * MINUTE;
}
