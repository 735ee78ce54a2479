import type { CallEntry } from '../../agents/index.ts';
import type { Call } from '../../detector/index.ts';
import { detached } from '../../text/index.ts';

/** Far more than the detector reads of either end of a text. */
const END_LENGTH = 96 * 1024;
const MAX_WORD_LENGTH = 4096;

/** The entry without the middle of any huge text, so that a window of calls is small whatever they printed. */
export function clipped(entry: CallEntry): CallEntry {
  const { call, result } = entry;
  if (textLength(entry) <= 2 * END_LENGTH) return entry;
  return { ...entry, call: clippedCall(call), result: { ...result, output: clip(result.output) } };
}

export function textLength({ call, result }: CallEntry): number {
  const { length } = result.output;
  if (call.kind === 'shell') return length + call.command.length;
  if (call.kind !== 'edit') return length;
  return call.edits.reduce(
    (sum, { path, before = '', after = '' }) => sum + path.length + before.length + after.length,
    length,
  );
}

function clippedCall(call: Call): Call {
  if (call.kind === 'shell') return { ...call, command: clip(call.command) };
  if (call.kind !== 'edit') return call;
  const edits = call.edits.map(({ path, before, after }) => ({
    path,
    before: before && clip(before),
    after: after && clip(after),
  }));
  return { ...call, edits };
}

/** Cuts between words: half a secret would no longer be redacted. */
function clip(text: string): string {
  if (text.length <= 2 * END_LENGTH) return text;
  const nextGap = (from: number): number => from + Math.max(0, text.slice(from, from + MAX_WORD_LENGTH).search(/\s/));
  return detached(
    `${text.slice(0, nextGap(END_LENGTH - MAX_WORD_LENGTH))}\n${text.slice(nextGap(text.length - END_LENGTH))}`,
  );
}
