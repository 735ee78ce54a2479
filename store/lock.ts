import { closeSync, readFileSync, rmSync, statSync, unlinkSync, writeSync } from 'node:fs';
import { errorCode, UserError } from '../config/errors.ts';
import { pause } from './pause.ts';
import { openPrivateFile } from './private-file.ts';
import { isRunning } from './process.ts';

/** Shorter than the hooks' timeout, so that a hook gives up before its agent gives up on it. */
const PATIENCE_MS = 4000;
/** A holder killed between making the lock and signing it leaves no pid to check. */
const UNSIGNED_STALE_MS = 800;
/** No holder needs this long: its pid has been reused, or it was suspended. */
const SIGNED_STALE_MS = 3000;
const MAX_PAUSE_MS = 20;

export class LockTimeoutError extends UserError {
  override name = 'LockTimeoutError';
}

/** Runs `work` while no other process holds the lock of `file`. Not re-entrant. */
export function withLock<T>(file: string, work: () => T): T {
  const lock = `${file}.lock`;
  acquire(lock);
  try {
    return work();
  } finally {
    if (holderOf(lock) === process.pid) unlinkSync(lock);
  }
}

function acquire(lock: string): void {
  const deadline = Date.now() + PATIENCE_MS;
  for (let tries = 1; !tryCreate(lock); tries++) {
    if (Date.now() > deadline) throw new LockTimeoutError(`${lock} is held by another process; try again`);
    if (isAbandoned(lock) && breakLock(lock)) continue;
    pause(Math.random() * Math.min(tries, MAX_PAUSE_MS));
  }
}

function tryCreate(lock: string): boolean {
  let descriptor: number;
  try {
    descriptor = openPrivateFile(lock, 'wx');
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
  try {
    writeSync(descriptor, String(process.pid));
  } catch (error) {
    rmSync(lock, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
  return true;
}

function holderOf(lock: string): number | undefined {
  try {
    const pid = Number(readFileSync(lock, 'utf8'));
    return Number.isInteger(pid) && pid > 0 ? pid : undefined;
  } catch {
    return undefined;
  }
}

function isAbandoned(lock: string): boolean {
  const holder = holderOf(lock);
  // This process is only waiting, so its pid in the lock is an earlier process's, as happens in containers.
  if (holder === process.pid) return true;
  // A holder may have let go and exited since it was read, so the lock must still be in its name.
  if (holder !== undefined && !isRunning(holder)) return holderOf(lock) === holder;
  const stats = statSync(lock, { throwIfNoEntry: false });
  if (!stats) return false;
  return Math.abs(Date.now() - stats.mtimeMs) > (holder === undefined ? UNSIGNED_STALE_MS : SIGNED_STALE_MS);
}

/** Waiters break a lock one at a time. Otherwise a slow one would remove the lock that a quick one has just taken. */
function breakLock(lock: string): boolean {
  const turn = `${lock}.break`;
  if (!tryCreate(turn)) {
    if (isAbandoned(turn)) rmSync(turn, { force: true });
    return false;
  }
  try {
    if (isAbandoned(lock)) rmSync(lock, { force: true });
    return true;
  } finally {
    rmSync(turn, { force: true });
  }
}
