import { closeSync, fchmodSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode } from '../config/index.ts';
import { retryWhileBusy } from './busy.ts';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

export interface WriteOptions {
  /** By default the file is private to the user. */
  mode?: number;
  /** Waits for the disk, for what must outlive a power cut. */
  durable?: boolean;
}

export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
}

/** Opens a file for writing, and makes its folder if that is missing. */
export function openPrivateFile(file: string, flags: 'w' | 'wx' | 'a'): number {
  try {
    return openSync(file, flags, PRIVATE_FILE);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
    makePrivateFolder(dirname(file));
    return openSync(file, flags, PRIVATE_FILE);
  }
}

/** A reader sees the old content or the new, never a part. A symlink at `file` is replaced, not followed. */
export function writeAtomically(file: string, content: string | Uint8Array, options: WriteOptions = {}): void {
  const temporary = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  const descriptor = openPrivateFile(temporary, 'wx');
  try {
    try {
      writeFileSync(descriptor, content);
      if (options.mode !== undefined) fchmodSync(descriptor, options.mode);
      if (options.durable) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renamePatiently(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

export function renamePatiently(from: string, to: string, platform = process.platform, rename = renameSync): void {
  retryWhileBusy(() => rename(from, to), platform);
}
