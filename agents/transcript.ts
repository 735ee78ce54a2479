import type { Host } from '../config/index.ts';
import type { FinishedCall } from '../detector/index.ts';
import type { JsonObject } from '../text/index.ts';

const LAST_CREDIBLE_TIME = Date.UTC(2100, 0);
/** Of a transcript that is one JSON object, and so is read whole. */
export const MAX_DOCUMENT_BYTES = 64 * 1024 * 1024;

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

/** What a later row tells of a command that outlived its call. Its end and its output may come apart. */
export interface JobNews {
  type: 'job';
  job: string;
  exitCode?: number;
  output?: string;
  /** The byte of the file after its row. */
  end?: number;
}

/** What a row may hold. */
export type Found = TranscriptEntry | JobNews;

/** Reads the rows of one file, in order. */
export interface RowReader {
  /** Undefined for a type of row that it does not know. `size` is the length of the row's line. */
  read(row: JsonObject, size: number): Found[] | undefined;
  /** How many calls have begun and shown no result. */
  unfinished(): number;
}

export interface TranscriptFormat {
  /** Where the agent keeps its transcripts. */
  folders(host: Host): string[];
  recognises(row: JsonObject): boolean;
  /** The rows inside a row that is a whole session. They are read after it. */
  rowsIn?(row: JsonObject): unknown;
  /** `name` stands in for the session id until a row gives one. */
  openReader(name: string, file: string): RowReader;
  /** The files and folders that hold the calls of a session's subagents. */
  subagentPaths?(file: string, session: string): string[];
  exporter?: Exporter;
}

/** For an agent that keeps no transcript files, but prints a session when asked. Its locations are `AGENT:SESSION`. */
export interface Exporter {
  /** The latest sessions of the project that a folder is in. */
  list(host: Host, folder: string): Promise<{ session: string; modifiedAt: number }[]>;
  export(session: string, limitMs: number): Promise<string>;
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
  return timeOr(typeof row.timestamp === 'string' && row.timestamp.length < 64 && Date.parse(row.timestamp), previous);
}

export function timeOr(milliseconds: unknown, previous: number): number {
  const isCredible = typeof milliseconds === 'number' && milliseconds > 0 && milliseconds < LAST_CREDIBLE_TIME;
  return isCredible ? milliseconds : previous;
}

/** A result as it was before `mark` and what follows were appended. unloop must not learn from its own notes. */
export function textBefore(mark: string | RegExp, text: string): string {
  const at = typeof mark === 'string' ? text.indexOf(mark) : text.search(mark);
  return at < 0 ? text : text.slice(0, at);
}
