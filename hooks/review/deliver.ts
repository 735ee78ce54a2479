import { basename } from 'node:path';
import { MINUTE } from '../../config/durations.ts';
import { changeReview, type Review } from '../../reviewer/reviews.ts';
import { findingNote, newsNote } from '../notes/review.ts';
import { recallByName } from '../recall/offer.ts';
import type { Moment, Note } from '../step.ts';
import { stillFailing } from './progress.ts';

/** What this session's finished reviews have to say. Each is taken under the lock, so parallel hooks say it once. */
export async function deliver(moment: Moment, reviews: readonly Review[]): Promise<Note[]> {
  const notes: Note[] = [];
  for (const review of reviews.filter(({ session }) => session === basename(moment.sessionFolder))) {
    if (review.finding && moment.reachesModel) notes.push(...(await deliverFinding(moment, review)));
    const news = review.news && changeReview(moment, review.id, { news: undefined })?.news;
    if (news) notes.push(newsNote(news));
  }
  return notes;
}

async function deliverFinding(moment: Moment, review: Review): Promise<Note[]> {
  const finding = changeReview(moment, review.id, { finding: undefined })?.finding;
  const attempt = isStale(review, moment) ? undefined : stillFailing(moment.window, review.failures);
  if (!finding || !attempt) return [];
  const recalled = await recallByName(moment, finding.lesson, attempt);
  return recalled.length > 0 ? [findingNote(finding), ...recalled] : [];
}

/** A session that has ended never collects its verdict, whose text must not stay on the disk. */
export function forgetUndelivered(moment: Moment, reviews: readonly Review[]): void {
  for (const review of reviews.filter((one) => (one.finding || one.news) && isStale(one, moment))) {
    changeReview(moment, review.id, { finding: undefined, news: undefined });
  }
}

function isStale({ at }: Review, { now, config }: Moment): boolean {
  return now - at > config.window.maxAgeMinutes * MINUTE;
}
