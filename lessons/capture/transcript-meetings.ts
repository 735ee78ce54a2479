import { type CallEntry, hasTranscript, openTranscript, type TranscriptEntry } from '../../agents/index.ts';
import { type Digest, type Digester, UserError } from '../../config/index.ts';
import { type Call, type Meeting, meetingsIn } from '../../detector/index.ts';
import { detached, headAndTail } from '../../text/index.ts';
import type { Location } from './evidence.ts';

/** Far more than is read of an output for its causes. */
const MAX_OUTPUT_LENGTH = 32 * 1024;
/** A call and its result nearly always lie within the first of these, before the result's end. */
const REACHES = [32 * 1024, 256 * 1024, 4 * 1024 * 1024];

export interface Stretch {
  file: string;
  /** How much of its end is read. */
  tailBytes: number;
}

/** An entry with no more text than learning needs, so that a session's open obstacles take little memory. */
export function slimmed(entry: CallEntry): CallEntry {
  const { call, result } = entry;
  const isLong = result.output.length > MAX_OUTPUT_LENGTH;
  const output = isLong ? detached(headAndTail(result.output, MAX_OUTPUT_LENGTH)) : result.output;
  const slim = call.kind === 'edit' ? { ...call, edits: call.edits.map(({ path }) => ({ path })) } : call;
  return { ...entry, call: slim, result: { ...result, output } };
}

/** The calls at the end of a transcript, for each session and subagent in it. None when the file is gone. */
export async function readThreads(
  { file, tailBytes }: Stretch,
  isWanted: (call: Call) => boolean,
): Promise<CallEntry[][]> {
  const threads = new Map<string, CallEntry[]>();
  for (const entry of await entriesOf(file, { tailBytes })) {
    if (entry.type !== 'call' || !isWanted(entry.call)) continue;
    const key = `${entry.session}\n${entry.subagent}`;
    const calls = threads.get(key) ?? [];
    calls.push(entry.call.kind === 'shell' || entry.call.kind === 'edit' ? slimmed(entry) : nameOnly(entry));
    threads.set(key, calls);
  }
  return [...threads.values()];
}

/** A sighting's text, worked out again from its few calls. Undefined when the transcript has lost them. */
export async function readMeetings(location: Location, digest: Digester): Promise<Meeting<CallEntry>[] | undefined> {
  const { transcript, calls: marks, rootDepth } = location;
  const found = new Map<Digest, CallEntry>();
  // From the last, whose stretch often holds the others too.
  for (const { id, end } of marks.toReversed()) {
    for (const tailBytes of REACHES) {
      if (found.has(id)) break;
      for (const entry of await entriesOf(transcript, { tailBytes, end })) {
        if (entry.type === 'call') found.set(digest(entry.call.id), entry);
      }
    }
  }
  const entries = marks.flatMap(({ id }) => found.get(id) ?? []);
  const root = entries[0]?.call.cwd.split(/[/\\]/, rootDepth).join('/');
  return root !== undefined && entries.length === marks.length ? meetingsIn(entries.map(slimmed), root) : undefined;
}

function nameOnly(entry: CallEntry): CallEntry {
  const { id, tool, cwd } = entry.call;
  return {
    ...entry,
    call: { id, tool, cwd, kind: 'other', input: undefined },
    result: { ...entry.result, output: '' },
  };
}

/** One that is too large, or that its agent does not export, is as good as gone. */
async function entriesOf(
  location: string,
  part: { tailBytes: number; end?: number },
): Promise<Iterable<TranscriptEntry>> {
  try {
    return hasTranscript(location) ? (await openTranscript(location, part)).entries : [];
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}
