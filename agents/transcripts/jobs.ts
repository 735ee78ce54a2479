import { resultOfJob } from '../../detector/index.ts';
import type { CallEntry, Found, JobNews, TranscriptEntry } from '../transcript.ts';

/** A server never ends, so the wait for a job is given up after this many entries or characters. */
const MAX_ENTRIES = 200;
const MAX_CHARACTERS = 8 * 1024 * 1024;

interface Held {
  entry: TranscriptEntry;
  size: number;
  /** The job whose end or output is awaited. */
  job?: string;
}

/**
 * Holds entries back behind a command that has outlived its call, until the transcript tells how it ended.
 * The call then comes out once, in the place where it ran, with its real result or else as it returned.
 */
export function* withJobsSettled(entries: Iterable<Found>): Generator<TranscriptEntry> {
  const held: Held[] = [];
  const isFull = (): boolean =>
    held.length > MAX_ENTRIES || held.reduce((sum, { size }) => sum + size, 0) > MAX_CHARACTERS;
  for (const entry of entries) {
    const job = entry.type === 'call' ? entry.result.job : undefined;
    if (entry.type === 'job') settle(held, entry);
    else if (job === undefined && held.length === 0) yield entry;
    else held.push({ entry, job, size: sizeOf(entry) });
    for (let first = held[0]; first && (first.job === undefined || isFull()); first = held[0]) {
      held.shift();
      yield first.entry;
    }
  }
  for (const { entry } of held) yield entry;
}

function settle(all: Held[], { job, output, end, ...news }: JobNews): void {
  const held = all.findLast((one): one is Held & { entry: CallEntry } => one.job === job);
  const exitCode = news.exitCode ?? held?.entry.result.exitCode;
  if (!held || exitCode === undefined) return;
  const result = resultOfJob({ job, exitCode, output });
  if (result) Object.assign(held.entry, { result, end });
  if (!result || output !== undefined) held.job = undefined;
  held.size += output?.length ?? 0;
}

function sizeOf(entry: TranscriptEntry): number {
  if (entry.type !== 'call') return entry.type === 'prompt' ? entry.text.length : 0;
  const { call, result } = entry;
  const edits = call.kind === 'edit' ? call.edits : [];
  const command = call.kind === 'shell' ? call.command : '';
  const edited = edits.reduce((sum, { before = '', after = '' }) => sum + before.length + after.length, 0);
  return result.output.length + command.length + edited;
}
