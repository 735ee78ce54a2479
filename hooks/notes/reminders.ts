import type { Loop } from '../../detector/window.ts';

export interface Reminder {
  /** What was observed, in counts alone. The user's line and `status` show it. */
  observed: string;
  /** For the model, without the `[unloop]` mark. With it, at most 500 characters. */
  text: string;
}

export function reminderFor(loop: Loop): Reminder {
  const observed = `the same call failed the same way ${loop.attempts.length} times with no change between`;
  return { observed, text: `Observed: ${observed}. Do not retry it unchanged. Go on with a different hypothesis.` };
}
