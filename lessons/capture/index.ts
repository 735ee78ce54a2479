// Turns a recovery, or an agent's request, into a draft lesson.

export { draftLesson } from './draft.ts';
export { changesForRequest } from './from-request.ts';
export { isMetElsewhere, noteObstacles, sessionsMet } from './ledger.ts';
export { dropLesson, editLesson } from './lesson-changes.ts';
export type { StoryCalls } from './read-story.ts';
export { type LessonRequest, requestSchema } from './request.ts';
export { draftKey, type Story } from './story.ts';
export { type Submitted, submitDraft } from './submit.ts';
export { isSameTopic, proposedLessons } from './topics.ts';
export { triggerOf } from './trigger.ts';
export { openUndrafted, type Undrafted } from './undrafted.ts';
