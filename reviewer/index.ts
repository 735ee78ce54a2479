// The optional model: packets, sandboxed backends, verdicts and the background worker.

export { hasCallLeft, openCallLog, refundCall, reserveCall } from './call-log.ts';
export { checkReviewer, describeCaps, describePacket } from './check.ts';
export { findRecurring, markAsked, type Recurring, unmarkAsked } from './conventions/due.ts';
export { enqueue, hasDueJob, lacksBackend, openJobs } from './distil/jobs.ts';
export { clip, type Excerpt, excerptOf } from './excerpt.ts';
export { releaseOverdueDrafts } from './held-drafts.ts';
export { type ConventionJob, type ReviewJob, WORKER_COMMAND } from './job.ts';
export {
  addReview,
  changeReview,
  hasOverdueDrafts,
  isAwaited,
  type KnownLoop,
  type News,
  openReviews,
  type Review,
  readReviews,
  rulesOut,
} from './reviews.ts';
export { describeReviews, type ReviewSummary, summariseReviews } from './summary.ts';
export { verdictSchema } from './verdict.ts';
export { runWorker } from './worker.ts';
