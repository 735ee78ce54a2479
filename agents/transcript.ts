import type { Host } from '../config/index.ts';
import type { FinishedCall } from '../detector/index.ts';
import type { JsonObject } from '../text/index.ts';

const LAST_CREDIBLE_TIME = Date.UTC(2100, 0);

/** Where and when a row was written. `at` is 0 while no row has given a time. */
export interface Origin {
  session: string;
  subagent?: string;
  cwd: string;
  at: number;
}

/** `end` is the byte of the file after the row that ended the call, by which it can be read again. */
export type CallEntry = Origin & FinishedCall & { type: 'call'; startedAt: number; end?: number };

export type TranscriptEntry =
  | CallEntry
  /** The user's own words, not a notification or a hook's feedback. */
  | (Origin & { type: 'prompt'; text: string })
  | (Origin & { type: 'compaction' });

/** Reads the rows of one file, in order. */
export interface RowReader {
  /** Undefined for a type of row that it does not know. `size` is the length of the row's line. */
  read(row: JsonObject, size: number): TranscriptEntry[] | undefined;
  /** How many calls have begun and shown no result. */
  unfinished(): number;
}

export interface TranscriptFormat {
  /** Where the agent keeps its transcripts. */
  folders(host: Host): string[];
  recognises(row: JsonObject): boolean;
  /** `name` stands in for the session id until a row gives one. */
  openReader(name: string): RowReader;
}

export function callEntry(
  { session, subagent, cwd, at }: Origin,
  startedAt: number,
  { call, result }: FinishedCall,
): CallEntry {
  return { type: 'call', session, subagent, cwd, at, startedAt, call, result, end: undefined };
}

/** A row's time, or the time before it when it has none that makes sense. */
export function timeOfRow(row: JsonObject, previous: number): number {
  const time = typeof row.timestamp === 'string' && row.timestamp.length < 64 ? Date.parse(row.timestamp) : Number.NaN;
  return time > 0 && time < LAST_CREDIBLE_TIME ? time : previous;
}
