import { lstatSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, ENTRY_FILE, runtimeFolder } from '../../config/index.ts';
import { isRunning, pidSpace } from '../../store/index.ts';

// A socket is HOME/services/HOST-RUNTIME-PID, so a hook never meets a service of another home, host or runtime.

/** What macOS allows; Linux has four more. Node cuts a longer path short without a word. */
const MAX_PATH_BYTES = 103;
/** Nothing tells whether a service of another host or an earlier boot still runs. */
const FOREIGN_LIFETIME_MS = 30 * DAY;

/** Ends the name of a socket whose service has kept a hook waiting. Hooks pass over it until it takes its name back. */
export const UNRESPONSIVE = '.x';

export function socketFolder(home: string): string {
  return join(home, 'services');
}

/** Where this process may listen, if anywhere. The folder must exist. */
export function ownSocket(home: string): string | undefined {
  const socket = join(socketFolder(home), `${ownPrefix()}${process.pid}`);
  return isPrivate(socketFolder(home)) && fits(socket) ? socket : undefined;
}

/** The sockets of the services that may answer this process. */
export function findSockets(home: string): string[] {
  const folder = socketFolder(home);
  const names = isPrivate(folder) ? readdirSync(folder) : [];
  const prefix = names.length > 0 ? ownPrefix() : '';
  return names
    .filter((name) => name.startsWith(prefix) && !name.endsWith(UNRESPONSIVE))
    .map((name) => join(folder, name))
    .filter(fits);
}

/** Removes what killed services have left. */
export function sweepSockets(home: string): void {
  for (const name of readdirSync(socketFolder(home))) {
    const socket = join(socketFolder(home), name);
    const [host, , pid = ''] = name.split('-');
    const madeAt = lstatSync(socket, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const isStale =
      host === shortHash(pidSpace()) ? !isRunning(Number.parseInt(pid, 10)) : Date.now() - madeAt > FOREIGN_LIFETIME_MS;
    if (isStale) rmSync(socket, { force: true });
  }
}

/** A request holds a tool's output and the hook's environment. Windows has no uid, and so no relay. */
function isPrivate(folder: string): boolean {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  return stats?.isDirectory() === true && stats.uid === process.geteuid?.() && (stats.mode & 0o077) === 0;
}

function fits(socket: string): boolean {
  return Buffer.byteLength(socket) <= MAX_PATH_BYTES;
}

/** A checkout or a package is replaced in its folder, so the entry file's time is part of the runtime's name. */
function ownPrefix(): string {
  const { ctimeMs } = statSync(join(runtimeFolder(), ENTRY_FILE));
  return `${shortHash(pidSpace())}-${shortHash(`${runtimeFolder()} ${ctimeMs}`)}-`;
}

/** FNV-1a, which spares a relayed hook the loading of `node:crypto`. */
function shortHash(text: string): string {
  const hash = Buffer.from(text).reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(36);
}
