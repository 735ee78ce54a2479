import { basename } from 'node:path';
import {
  addReview,
  type ConventionJob,
  openReviews,
  type Review,
  type ReviewJob,
  refundCall,
  reserveCall,
} from '../../../reviewer/index.ts';
import { logError } from '../../../store/index.ts';
import type { RecordedEvent } from '../../step.ts';
import { isAbout } from './due.ts';

/** Reserves a model call and opens its review. Undefined when there is none, or another hook was quicker. */
export function beginReview(
  recorded: RecordedEvent,
  details: Pick<Review, 'purpose' | 'failures' | 'drafts' | 'asked'>,
): string | undefined {
  return openReviews(recorded).update((data) => {
    if (data.reviews.some((review) => isAbout(review, details.failures))) return undefined;
    const ticket = reserveCall(recorded, recorded.rootSessionFolder, details.purpose);
    if (!ticket) return undefined;
    const { sessionFolder, now, callCount } = recorded;
    addReview(data, { ...ticket, ...details, session: basename(sessionFolder), at: now, callCount });
    return ticket.id;
  });
}

/** False when the worker could not start. The review is then as if never begun. */
export async function handToWorker(recorded: RecordedEvent, job: Omit<ReviewJob, 'kind'>): Promise<boolean> {
  if (await tryWorker(recorded, { kind: 'review', ...job })) return true;
  openReviews(recorded).update((data) => {
    data.reviews = data.reviews.filter(({ id }) => id !== job.id);
  });
  return false;
}

/** False when it could not start, and its call has been given back. */
export async function tryWorker(recorded: RecordedEvent, job: ReviewJob | ConventionJob): Promise<boolean> {
  try {
    await (await import('../../../reviewer/lazy.ts')).startWorker(recorded, job);
    return true;
  } catch (error) {
    logError(recorded.home, 'review', error);
    refundCall(recorded.home, job.id, 'its worker could not start');
    return false;
  }
}

/** A call that was ignored, refused or interrupted is in the window as skipped, and is not shown. */
export function recentAttempts({ window, config, agent }: RecordedEvent): Pick<ReviewJob, 'attempts' | 'marks'> {
  const shown = window.attempts.filter(({ outcome }) => outcome !== 'skipped');
  const marks = shown.slice(-config.reviewer.maxAttempts).map(({ id, action, at }) => ({ id, action, at }));
  return { attempts: marks.map(({ id }) => id), ...(agent.lacksCallIds && { marks }) };
}
