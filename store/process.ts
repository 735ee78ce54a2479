import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { errorCode } from '../config/index.ts';

let ownSpace: string | undefined;

/** Names this process to all that share its files: `PID@SPACE`, since a pid means nothing outside its pid space. */
export function processName(): string {
  return `${process.pid}@${pidSpace()}`;
}

/** The host, boot and container in which this process's pid counts. */
export function pidSpace(): string {
  ownSpace ??= findPidSpace();
  return ownSpace;
}

/**
 * True only when another process is known to have ended. Nothing is known of one in another container or on another
 * host, or of one named by its pid alone.
 */
export function hasEnded(name: string): boolean {
  const pid = Number.parseInt(name, 10);
  if (name !== processName().replace(/^\d+/, String(pid))) return false;
  // Its pid has come round to this process.
  return pid === process.pid || !isRunning(pid);
}

/** For a pid of this process's own pid space. */
export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
  return !isZombie(pid);
}

function findPidSpace(): string {
  if (process.platform !== 'linux') return `${process.platform}/${hostname()}`;
  try {
    return `${readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()}/${readlinkSync('/proc/self/ns/pid')}`;
  } catch {
    // A sandbox that hides /proc may hide other processes too, so this one shares its space with none.
    return `unknown/${Math.random().toString(36).slice(2)}`;
  }
}

/** A killed process answers signals until its parent collects it. Only Linux tells the two apart cheaply. */
function isZombie(pid: number): boolean {
  try {
    // A /proc that was mounted in another pid namespace lists other processes under these numbers.
    if (readlinkSync('/proc/self') !== String(process.pid)) return false;
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return stat[stat.lastIndexOf(')') + 2] === 'Z';
  } catch {
    return false;
  }
}
