// What hooks load only when an event needs it. Reach it with `await import()`.

export { draftLessons, TESTED_BYTES } from './draft.ts';
export { submitDraft } from './submit.ts';
