// What hooks load only when an event needs it. Reach it with `await import()`.

export { standingLessonFor } from './standing.ts';
