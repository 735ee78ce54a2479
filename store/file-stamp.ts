import { lstatSync, statSync } from 'node:fs';
import { nodeBinding } from './node-binding.ts';

/** A second write within one tick of the file system's clock would leave the stamp as it is. */
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2000;

/** Places in the binding's answer. A time is in seconds, and its nanoseconds follow. */
const [SIZE, MODIFIED, CHANGED] = [8, 12, 14];

/** Gives a number that changes with a file's content, or zero when the stat cannot vouch for the content. */
export type Stamper = (file: string) => number;

/** For many files at once: over a thousand, `statSync` takes more than twice as long as its binding. */
export function stamper(call: 'stat' | 'lstat'): Stamper {
  // Long paths on Windows need what `statSync` adds.
  const native = process.platform === 'win32' ? undefined : nodeBinding('fs');
  return (file) => {
    try {
      if (!native) {
        const { ctimeMs, mtimeMs, size } = call === 'stat' ? statSync(file) : lstatSync(file);
        return stampOf(ctimeMs, mtimeMs, size);
      }
      const fields = native[call](file, false, undefined, false);
      return fields ? stampOf(timeAt(fields, CHANGED), timeAt(fields, MODIFIED), fields[SIZE] ?? 0) : 0;
    } catch {
      return 0;
    }
  };
}

function timeAt(fields: Float64Array, place: number): number {
  return (fields[place] ?? 0) * 1000 + (fields[place + 1] ?? 0) / 1e6;
}

/** Held against the real clock, as file times are. */
function stampOf(changedMs: number, modifiedMs: number, size: number): number {
  const tick = changedMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return Math.abs(Date.now() - changedMs) < tick ? 0 : Math.floor(changedMs + modifiedMs) + size;
}
