import { lstatSync, statSync } from 'node:fs';

/** A second write within one tick of the file system's clock would leave the stamp as it is. */
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2000;

/** Gives a number that changes with a file's content, or zero when the stat cannot vouch for the content. */
export type Stamper = (file: string) => number;

export function stamper(call: 'stat' | 'lstat'): Stamper {
  const stat = call === 'stat' ? statSync : lstatSync;
  return (file) => {
    try {
      const { ctimeMs, mtimeMs, size } = stat(file);
      return stampOf(ctimeMs, mtimeMs, size);
    } catch {
      return 0;
    }
  };
}

/** Held against the real clock, as file times are. */
function stampOf(changedMs: number, modifiedMs: number, size: number): number {
  const tick = changedMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return Math.abs(Date.now() - changedMs) < tick ? 0 : Math.floor(changedMs + modifiedMs) + size;
}
