// What hooks load only when an event needs it. Reach it with `await import()`.

export { recordMention } from './file-usage.ts';
export { proposeCuration } from './plan.ts';
