import type { Digest } from '../../config/index.ts';
import type { FinishedCall } from '../../detector/index.ts';

/** A recovery with its calls' raw text, as a transcript tells it. Never stored. */
export interface Story {
  obstacle: Digest;
  /** Oldest first. */
  failures: FinishedCall[];
  /** Oldest first. It ends with the proof when that call carries the fix itself. */
  fix: FinishedCall[];
  proof: FinishedCall;
  /** The sessions of this project that have met the failure, this one included. */
  sessions: number;
  /** It was met in another project too. */
  everywhere?: boolean;
  /** When the proof ran; by default, now. */
  at?: number;
}

/** One key for each failure, so that it is proposed once however it is fixed. */
export function draftKey(obstacle: Digest): string {
  return `draft ${obstacle}`;
}
