// Turns a recovery, or an agent's request, into a draft lesson.

export {
  Backtest,
  backtestOn,
  describeRecord,
  faultOfRecord,
  type TestedThread,
  type TrackRecord,
  withRecord,
} from './backtest.ts';
export { composeLesson } from './compose.ts';
export { type Draft, draftLessons, TESTED_BYTES } from './draft.ts';
export { type Evidence, type Located, locate, openEvidence, withinLimit } from './evidence.ts';
export { changesForRequest } from './from-request.ts';
export { type Hint, noteGiven, openHints } from './hints.ts';
export { learn, readEvidence } from './learn.ts';
export { dropLesson, editLesson, freeName, newLesson } from './lesson-changes.ts';
export { type LessonRequest, requestSchema } from './request.ts';
export { draftKey, readExample, readLatest, readSolution, type ShownLine, withoutSecrets } from './solution.ts';
export { type Submitted, submitDraft } from './submit.ts';
export { isSameTopic, keepsCode, proposedLessons } from './topics.ts';
export { readMeetings, slimmed } from './transcript-meetings.ts';
export { triggerFor, triggerOf } from './trigger.ts';
export { countRead, markRead, noteUnread, openUnread, unreadSessions } from './unread.ts';
