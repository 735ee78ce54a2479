import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import { tryParseJson } from '../../text/index.ts';
import { type Item, itemSchema } from './calls.ts';

/** The record is nearly always last. The larger read is for long outputs and parallel calls. */
const TAIL_BYTES = [64 * 1024, 4 * 1024 * 1024] as const;
const UNREPORTED_TAIL_BYTES = 512 * 1024;
const HEAD_BYTES = 64 * 1024;
/** Under parallel calls the record can reach the disk up to 50 ms after the hook starts. */
const RETRY_PAUSES_MS = [10, 20, 40, 80];
const NEWLINE = 0x0a;
const ITEM_MARK = '"item_completed"';

const rowSchema = z.object({ payload: z.object({ type: z.literal('item_completed'), item: itemSchema }) });

/** The record of one call: the only place where Codex gives its exit code. */
export async function awaitItem(rollout: string, id: string): Promise<Item | undefined> {
  const item = findItem(rollout, id);
  if (item || !recordsItems(rollout)) return item;
  for (const pause of RETRY_PAUSES_MS) {
    await sleep(pause);
    const late = findItem(rollout, id);
    if (late) return late;
  }
  return undefined;
}

export function recentItems(rollout: string): Item[] {
  return itemsMentioning(readEnd(rollout, 'tail', UNREPORTED_TAIL_BYTES), ITEM_MARK);
}

function findItem(rollout: string, id: string): Item | undefined {
  for (const size of TAIL_BYTES) {
    const tail = readEnd(rollout, 'tail', size);
    const item = tail && itemsMentioning(tail, JSON.stringify(id)).findLast((candidate) => candidate.id === id);
    if (item || !tail || tail.length < size) return item;
  }
  return undefined;
}

/** A legacy thread never gets such records, so waiting would only slow each of its calls. */
function recordsItems(rollout: string): boolean {
  const head = readEnd(rollout, 'head', HEAD_BYTES);
  return head !== undefined && (!head.includes('"session_meta"') || head.includes('"paginated"'));
}

function itemsMentioning(bytes: Buffer | undefined, needle: string): Item[] {
  const items: Item[] = [];
  for (let at = bytes?.indexOf(needle) ?? -1; bytes && at >= 0; ) {
    const lineEnd = bytes.indexOf(NEWLINE, at);
    const end = lineEnd < 0 ? bytes.length : lineEnd;
    const line = bytes.toString('utf8', bytes.lastIndexOf(NEWLINE, at) + 1, end);
    const row = line.includes(ITEM_MARK) ? rowSchema.safeParse(tryParseJson(line)).data : undefined;
    if (row) items.push(row.payload.item);
    at = bytes.indexOf(needle, end);
  }
  return items;
}

function readEnd(file: string, end: 'head' | 'tail', maxBytes: number): Buffer | undefined {
  let descriptor: number | undefined;
  try {
    // Opening a pipe would wait for a writer.
    if (!statSync(file).isFile()) return undefined;
    descriptor = openSync(file, 'r');
    const { size } = fstatSync(descriptor);
    const bytes = Buffer.allocUnsafe(Math.min(size, maxBytes));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, end === 'head' ? 0 : size - bytes.length));
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
