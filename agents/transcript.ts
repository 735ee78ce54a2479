import type { Host } from '../config/host.ts';
import type { FinishedCall } from '../detector/call.ts';

export type TranscriptEntry = { session: string; subagent?: string; cwd: string; at: number } & (
  | ({ type: 'call' } & FinishedCall)
  /** The user's own words, not a notification or a hook's feedback. */
  | { type: 'prompt'; text: string }
  | { type: 'compaction' }
);

export interface TranscriptFormat {
  /** Where the agent keeps its transcripts. */
  folders(host: Host): string[];
}
