import { chmodSync, existsSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { findAgent } from '../../agents/index.ts';
import { type Host, isDisabled, unlessUnreadable, unloopHome } from '../../config/index.ts';
import { logError, makePrivateFolder, PRIVATE_FILE } from '../../store/index.ts';
import { isJsonObject } from '../../text/index.ts';
import { handleHook } from '../pipeline.ts';
import { onMessage, type Request, STARTED, toLine } from './protocol.ts';
import { ownSocket, socketFolder, sweepSockets, UNRESPONSIVE } from './sockets.ts';

/** Answers `unloop hook` for as long as this process lives, without keeping it alive. Never throws. */
export function listenForHooks(host: Host): void {
  if (isDisabled(host) || host.platform === 'win32') return;
  const home = unloopHome(host);
  const log = (error: unknown): void => logError(home, 'relay', error);
  try {
    makePrivateFolder(socketFolder(home));
    const path = ownSocket(home);
    if (!path) return;
    listen(path, log);
    sweepSockets(home);
  } catch (error) {
    log(error);
  }
}

function listen(path: string, log: (error: unknown) => void): void {
  const remove = (): void => {
    for (const name of [path, path + UNRESPONSIVE]) rmSync(name, { force: true });
  };
  // One event at a time, since each is handled in its hook's own folder.
  let queue = Promise.resolve();
  const server = createServer((socket) => {
    socket.unref().on('error', () => socket.destroy());
    socket.on('close', () => existsSync(path + UNRESPONSIVE) && renameSync(path + UNRESPONSIVE, path));
    onMessage(socket, (message) => {
      queue = queue
        .then(() => answer(socket, message, path))
        .catch((error) => {
          socket.destroy();
          log(error);
        });
    });
  });
  // A killed service may have had this pid.
  remove();
  process.on('exit', remove);
  server.on('error', log).listen(path, () => chmodSync(path, PRIVATE_FILE));
  server.unref();
}

/** It never replies early: a hook whose service is killed must still be there to do the work. */
async function answer(socket: Socket, message: unknown, path: string): Promise<void> {
  const agent = isJsonObject(message) ? findAgent(message.agent) : undefined;
  if (!agent) return void socket.destroy();
  const { cwd, eventName, payload, host } = message as Request;
  // This write fails when the hook has given up, and so has done the work itself.
  const isAbandoned = await new Promise((resolve) => socket.write(toLine(STARTED), resolve));
  if (isAbandoned) return;
  showProgress(path);
  const ownFolder = process.cwd();
  // A payload may leave its folder out, and a variable may hold a relative path.
  process.chdir(cwd);
  try {
    socket.write(toLine({ reply: await handleHook({ agent, eventName, payload, host }) }));
  } finally {
    process.chdir(ownFolder);
  }
}

/** Tells the hooks that are still waiting that this service is busy, and not hung. */
function showProgress(path: string): void {
  const now = new Date();
  unlessUnreadable(() => utimesSync(path, now, now));
}
