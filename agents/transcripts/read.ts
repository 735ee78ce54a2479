import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../../config/index.ts';
import { decodeText, isJsonObject, tryParseJson } from '../../text/index.ts';
import { AGENTS } from '../list.ts';
import type { Found, RowReader, TranscriptEntry, TranscriptFormat } from '../transcript.ts';
import type { Document } from './document.ts';
import { exportOf } from './exports.ts';
import { withJobsSettled } from './jobs.ts';
import { type Cursor, firstBytes, readLines, splitLines } from './lines.ts';
import { exportedSession, fileAt } from './location.ts';
import { callKey, Seen } from './seen.ts';

/** Lines that may pass before a row shows whose transcript this is. Spares a scan the whole of a foreign file. */
const MAX_LINES_BEFORE_KNOWN_ROW = 2000;
const HEAD_BYTES = 256;
const ZSTD_MAGIC = '28b52ffd';
const ZSTD_SKIPPABLE_MAGIC = '2a4d18';
const INDENTED_OBJECT = /^\s*\{[ \t]*[\r\n]\s*"/;
const TRANSCRIPT_ENDING = /\.jsonl(?:\.zst)?$/;

export interface Skipped {
  /** Cut or garbled: not a JSON object. */
  brokenLines: number;
  oversizedLines: number;
  unknownRows: number;
  /** Begun, with no result in the file. */
  unfinishedCalls: number;
  /** Copied from an earlier part of the session, and counted there. */
  repeatedCalls: number;
}

interface ReadOptions {
  /** Read only this much of the end of the file. Calls that began earlier are left out. */
  tailBytes?: number;
  /** Take the file to end here: the `end` of a call that was read before. */
  end?: number;
  onRead?: (bytes: number) => void;
}

/** `agent` and `skipped` are filled in as the entries are read. */
export interface Transcript {
  /** Streamed from the disk; can be gone through once. */
  entries: Iterable<TranscriptEntry>;
  /** Stays undefined when the file is no transcript. */
  agent?: string;
  skipped: Skipped;
}

interface AgentFormat extends TranscriptFormat {
  agent: string;
}

export function nothingSkipped(): Skipped {
  return { brokenLines: 0, oversizedLines: 0, unknownRows: 0, unfinishedCalls: 0, repeatedCalls: 0 };
}

export async function loadFormats(): Promise<AgentFormat[]> {
  const formats: AgentFormat[] = [];
  for (const { id, transcripts } of AGENTS) if (transcripts) formats.push({ ...(await transcripts()), agent: id });
  return formats;
}

/**
 * One transcript of any agent; its rows tell the format. Throws when it is missing or no regular file.
 * One that is compressed, exported or a single JSON object is read from its start, whatever `tailBytes` says.
 */
export async function openTranscript(location: string, options: ReadOptions = {}): Promise<Transcript> {
  const formats = await loadFormats();
  const { agent, session = '' } = exportedSession(location) ?? {};
  const exporter = formats.find((format) => format.agent === agent)?.exporter;
  const file = exporter ? location : fileAt(location);
  const reading = new Reading(formats, file);
  const { transcript } = reading;
  if (exporter) {
    const text = await exportOf(exporter, session, options.tailBytes !== undefined);
    const { parseDocument } = await import('./document.ts');
    transcript.entries = withJobsSettled(reading.ofDocument(parseDocument(text)));
    return transcript;
  }
  const stats = statSync(file);
  // Opening a pipe would wait for a writer.
  if (!stats.isFile()) throw new UserError(`${file} is not a regular file`);
  const { end = Number.POSITIVE_INFINITY, tailBytes = stats.size, onRead } = options;
  const head = firstBytes(file, HEAD_BYTES);
  const cursor = { at: 0 };
  if (head.toString('hex', 0, 4) === ZSTD_MAGIC || head.toString('hex', 1, 4) === ZSTD_SKIPPABLE_MAGIC) {
    const chunks = (await import('./zstd.ts')).zstdChunks(file, () => (reading.isCut = true), onRead);
    transcript.entries = withJobsSettled(reading.ofLines(splitLines(chunks, cursor), cursor, end));
  } else if (INDENTED_OBJECT.test(decodeText(head))) {
    transcript.entries = withJobsSettled(reading.ofDocument((await import('./document.ts')).readDocument(file)));
  } else {
    const start = Math.max(0, Math.min(end, stats.size) - tailBytes);
    // From one byte earlier, so that what is dropped is never a whole line.
    const lines = readLines(file, Math.max(0, start - 1), onRead, cursor);
    if (start > 0) {
      const [first] = readLines(file);
      reading.introduce(first);
      lines.next();
    }
    transcript.entries = withJobsSettled(reading.ofLines(lines, cursor, end));
  }
  return transcript;
}

/** Gives rows to the reader of the format that they turn out to have, and counts what is skipped. */
class Reading {
  readonly transcript: Transcript = { entries: [], skipped: nothingSkipped() };
  /** The source broke off, which is counted even where it fell between two rows. */
  isCut = false;
  readonly #formats: readonly AgentFormat[];
  readonly #file: string;
  readonly #seen = new Seen();
  #format: AgentFormat | undefined;
  #reader: RowReader | undefined;

  constructor(formats: readonly AgentFormat[], file: string) {
    this.#formats = formats;
    this.#file = file;
  }

  /** For a tail: in most formats only the first row names the session. */
  introduce(firstLine: string | undefined): void {
    this.#readLine(firstLine, nothingSkipped());
  }

  *ofLines(lines: Iterable<string | undefined>, cursor: Cursor, end: number): Generator<Found> {
    let lineCount = 0;
    for (const line of lines) {
      for (const entry of this.#readLine(line, this.transcript.skipped)) {
        if (entry.type === 'call' || entry.type === 'job') entry.end = cursor.at;
        if (this.#isNew(entry)) yield entry;
      }
      if (cursor.at >= end) break;
      if (!this.#reader && ++lineCount >= MAX_LINES_BEFORE_KNOWN_ROW) return;
    }
    this.#finish();
  }

  *ofDocument({ value, isBroken }: Document): Generator<Found> {
    this.isCut = isBroken;
    for (const [index, entry] of this.#readRow(value, 0, this.transcript.skipped).entries()) {
      // No byte to read from, but it keeps the calls in order.
      if (entry.type === 'call') entry.end = index + 1;
      if (this.#isNew(entry)) yield entry;
    }
    this.#finish();
  }

  #readLine(line: string | undefined, skipped: Skipped): Found[] {
    // Trimming drops a BOM too.
    const text = line?.trim();
    if (text) return this.#readRow(text.startsWith('{') && tryParseJson(text), text.length, skipped);
    if (text === undefined) skipped.oversizedLines++;
    return [];
  }

  #readRow(row: unknown, size: number, skipped: Skipped, isInner = false): Found[] {
    if (!isJsonObject(row)) {
      skipped.brokenLines++;
      return [];
    }
    if (!this.#reader) {
      this.#format = this.#formats.find(({ recognises }) => recognises(row));
      this.transcript.agent = this.#format?.agent;
      this.#reader = this.#format?.openReader(basename(this.#file).replace(TRANSCRIPT_ENDING, ''), this.#file);
    }
    const entries = this.#reader?.read(row, size);
    if (!entries) skipped.unknownRows++;
    const inner = entries && !isInner && this.#format?.rowsIn?.(row);
    // These are in memory already, so their size does not count.
    return Array.isArray(inner) ? inner.flatMap((one) => this.#readRow(one, 0, skipped, true)) : (entries ?? []);
  }

  #isNew(entry: Found): boolean {
    const isNew = entry.type !== 'call' || this.#seen.add(callKey(entry));
    if (!isNew) this.transcript.skipped.repeatedCalls++;
    return isNew;
  }

  #finish(): void {
    const { skipped } = this.transcript;
    if (this.isCut) skipped.brokenLines ||= 1;
    skipped.unfinishedCalls = this.#reader?.unfinished() ?? 0;
  }
}
