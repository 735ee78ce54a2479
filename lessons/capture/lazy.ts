// What hooks load only when an event needs it. Reach it with `await import()`.

export { draftLesson } from './draft.ts';
export { readStoryCalls } from './read-story.ts';
export { submitDraft } from './submit.ts';
export { changesFolder } from './substitution.ts';
