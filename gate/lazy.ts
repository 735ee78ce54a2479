// What hooks load only when an event needs it. Reach it with `await import()`.

export { approve } from './propose.ts';
export { recoverInterrupted } from './transaction.ts';
