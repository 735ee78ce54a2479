import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../../config/index.ts';
import { isJsonObject, type JsonObject, tryParseJson } from '../../text/index.ts';
import { AGENTS } from '../list.ts';
import type { RowReader, TranscriptEntry, TranscriptFormat } from '../transcript.ts';
import { readLines } from './lines.ts';
import { callKey, Seen } from './seen.ts';

/** Lines that may pass before a row shows whose transcript this is. Spares a scan the whole of a foreign file. */
const MAX_LINES_BEFORE_KNOWN_ROW = 2000;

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

/** One file of any agent; its rows tell the format. Throws when it is missing or no regular file. */
export async function openTranscript(file: string, options: ReadOptions = {}): Promise<Transcript> {
  const stats = statSync(file);
  // Opening a pipe would wait for a writer.
  if (!stats.isFile()) throw new UserError(`${file} is not a regular file`);
  const { end = Number.POSITIVE_INFINITY, tailBytes = stats.size } = options;
  const start = Math.max(0, Math.min(end, stats.size) - tailBytes);
  const formats = await loadFormats();
  const transcript: Transcript = { entries: [], skipped: nothingSkipped() };
  let reader: RowReader | undefined;

  const readRow = (row: JsonObject, size: number): TranscriptEntry[] | undefined => {
    if (!reader) {
      const format = formats.find(({ recognises }) => recognises(row));
      transcript.agent = format?.agent;
      reader = format?.openReader(basename(file, '.jsonl'));
    }
    return reader?.read(row, size);
  };

  const readLine = (line: string | undefined, skipped: Skipped): TranscriptEntry[] => {
    // Trimming drops a BOM too.
    const text = line?.trim();
    const row = text?.startsWith('{') ? tryParseJson(text) : undefined;
    const entries = text && isJsonObject(row) ? readRow(row, text.length) : undefined;
    if (entries || text === '') return entries ?? [];
    skipped[text === undefined ? 'oversizedLines' : row ? 'unknownRows' : 'brokenLines']++;
    return [];
  };

  function* entries(): Generator<TranscriptEntry> {
    const { skipped } = transcript;
    // From one byte earlier, so that what is dropped is never a whole line.
    const cursor = { at: 0 };
    const lines = readLines(file, Math.max(0, start - 1), options.onRead, cursor);
    if (start > 0) {
      // Only a rollout's first row names its session.
      const [first] = readLines(file);
      readLine(first, nothingSkipped());
      lines.next();
    }
    const seen = new Seen();
    let lineCount = 0;
    for (const line of lines) {
      for (const entry of readLine(line, skipped)) {
        if (entry.type === 'call') entry.end = cursor.at;
        if (entry.type === 'call' && !seen.add(callKey(entry))) skipped.repeatedCalls++;
        else yield entry;
      }
      if (cursor.at >= end) break;
      if (!reader && ++lineCount >= MAX_LINES_BEFORE_KNOWN_ROW) return;
    }
    skipped.unfinishedCalls = reader?.unfinished() ?? 0;
  }

  transcript.entries = entries();
  return transcript;
}
