// What hooks load only when an event needs it. Reach it with `await import()`.

export { promote } from './promote.ts';
export { loadedFixes } from './reach.ts';
