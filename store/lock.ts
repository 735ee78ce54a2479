import { closeSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { errorCode, UserError } from '../config/index.ts';
import { isBusy, retryWhileBusy } from './busy.ts';
import { pause } from './pause.ts';
import { openPrivateFile } from './private-file.ts';
import { hasEnded, processName } from './process.ts';

/** Shorter than the hooks' timeout, so that a hook gives up before its agent gives up on it. */
const PATIENCE_MS = 4000;
/** A holder killed between making the lock and signing it leaves no name to check. */
const UNSIGNED_STALE_MS = 800;
/** No holder goes this long without renewing: it was suspended, or has ended where that cannot be seen. */
const SIGNED_STALE_MS = 3000;
/** Well within the shorter limit, for version 0.1 takes a signature that is more than a pid for none. */
const RENEW_AFTER_MS = 100;
const MAX_PAUSE_MS = 20;

export class LockTimeoutError extends UserError {
  override name = 'LockTimeoutError';
}

export class LockLostError extends UserError {
  override name = 'LockLostError';
}

/** Keeps a lock from going stale, and throws if it has been broken. Slow work calls it before each write. */
export type Renew = () => void;

/** Runs `work` while no other process holds the lock of `file`. Not re-entrant. */
export function withLock<T>(file: string, work: (renew: Renew) => T): T {
  const lock = `${file}.lock`;
  let renewedAt = acquire(lock);
  try {
    return work(() => {
      if (Math.abs(Date.now() - renewedAt) < RENEW_AFTER_MS) return;
      renewedAt = Date.now();
      renew(lock);
    });
  } finally {
    if (holderOf(lock) === processName()) remove(lock);
  }
}

/** Returns a time at which the lock was not yet made. */
function acquire(lock: string): number {
  const deadline = Date.now() + PATIENCE_MS;
  for (let tries = 1; ; tries++) {
    const now = Date.now();
    if (tryCreate(lock)) return now;
    if (now > deadline) throw new LockTimeoutError(`${lock} is held by another process; try again`);
    if (!isAbandoned(lock, Date.now()) || !breakLock(lock)) pause(Math.random() * Math.min(tries, MAX_PAUSE_MS));
  }
}

function renew(lock: string): void {
  if (holderOf(lock) !== processName()) throw new LockLostError(`${lock} was taken over by another process; try again`);
  // A write, since that is dated by the file system's clock.
  writeFileSync(lock, processName(), { flag: 'r+' });
}

function tryCreate(lock: string): boolean {
  const name = processName();
  let descriptor: number;
  try {
    descriptor = retryWhileBusy(() => openPrivateFile(lock, 'wx'));
  } catch (error) {
    if (errorCode(error) === 'EEXIST' || (isBusy(error) && isListed(lock))) return false;
    throw error;
  }
  try {
    writeSync(descriptor, name);
  } catch (error) {
    remove(lock);
    throw error;
  } finally {
    closeSync(descriptor);
  }
  return true;
}

/** On Windows a deleted file stays in its folder, and refuses even a stat, until its last reader has closed it. */
function isListed(lock: string): boolean {
  return readdirSync(dirname(lock)).includes(basename(lock));
}

function remove(lock: string): void {
  retryWhileBusy(() => rmSync(lock, { force: true }));
}

/** Empty for a lock that is unsigned, and undefined for one that is gone or cannot be read. */
function holderOf(lock: string): string | undefined {
  try {
    return retryWhileBusy(() => readFileSync(lock, 'utf8'));
  } catch {
    return undefined;
  }
}

function writtenAt(lock: string): number | undefined {
  try {
    return statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  } catch (error) {
    if (isBusy(error)) return undefined;
    throw error;
  }
}

function isAbandoned(lock: string, now: number): boolean {
  const holder = holderOf(lock);
  // A holder may have let go and exited since it was read, so the lock must still be in its name.
  if (holder && hasEnded(holder)) return holderOf(lock) === holder;
  const written = writtenAt(lock) ?? now;
  // A date ahead may be that of a newer lock, made while this process was held up.
  const age = written > now ? written - Math.max(now, Date.now()) : now - written;
  return age > (holder === '' ? UNSIGNED_STALE_MS : SIGNED_STALE_MS);
}

/** Waiters break a lock one at a time. Otherwise a slow one would remove the lock that a quick one has just taken. */
function breakLock(lock: string): boolean {
  const turn = `${lock}.break`;
  if (!tryCreate(turn)) {
    if (isAbandoned(turn, Date.now())) remove(turn);
    return false;
  }
  try {
    // The turn's date is the time by the clock that dated the lock, which on a shared disk is not this host's.
    const now = writtenAt(turn);
    if (now === undefined || !isAbandoned(lock, now)) return false;
    remove(lock);
    return true;
  } finally {
    remove(turn);
  }
}
