// What hooks load only when an event needs it. Reach it with `await import()`.

export { takeAgentReport } from './agent-report.ts';
export { releaseOverdueDrafts } from './held-drafts.ts';
export { nearestLessons } from './nearest.ts';
export { startWorker } from './start-worker.ts';
