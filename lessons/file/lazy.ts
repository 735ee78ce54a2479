// What hooks load only when an event needs it. Reach it with `await import()`.

export { readLesson } from './parse.ts';
