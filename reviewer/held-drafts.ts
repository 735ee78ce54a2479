import { UserError, type Workspace } from '../config/index.ts';
import type { ChangeList } from '../gate/index.ts';
import { submitDraft } from '../lessons/capture/index.ts';
import { LockTimeoutError, logError } from '../store/index.ts';
import { changeReview, hasOverdueDrafts, type News, type Review, readReviews, rulesOut } from './reviews.ts';

/** Submits first and forgets afterwards: the gate takes a draft only once, so a crash between the two is harmless. */
export function releaseDrafts(workspace: Workspace, review: Review): void {
  if (review.drafts.length === 0) return;
  const news = review.drafts.flatMap((draft) => (rulesOut(review, draft) ? [] : (submit(workspace, draft) ?? [])));
  changeReview(workspace, review.id, { drafts: [], news: news.at(-1) ?? review.news });
}

/** Proposes the drafts whose worker has died. */
export function releaseOverdueDrafts(workspace: Workspace): void {
  for (const review of readReviews(workspace)) {
    if (hasOverdueDrafts(review, workspace.now)) releaseDrafts(workspace, review);
  }
}

function submit(workspace: Workspace, draft: ChangeList): News | undefined {
  try {
    const { id, outcome } = submitDraft(workspace, draft);
    const isNews = outcome === 'queued' || outcome === 'saved';
    return isNews ? { id, title: draft.title, isSaved: outcome === 'saved' } : undefined;
  } catch (error) {
    // The gate's refusal is final, as when the lesson's file has changed meanwhile. Other faults may pass.
    if (!(error instanceof UserError) || error instanceof LockTimeoutError) throw error;
    logError(workspace.home, 'review', error);
    return undefined;
  }
}
