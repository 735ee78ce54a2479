import { renameSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { unloopHome } from '../../config/index.ts';
import { isJsonObject } from '../../text/index.ts';
import { type HookCall, MAX_LINE_LENGTH, onMessage, type Response, STARTED, toLine } from './protocol.ts';
import { findSockets, sweepSockets, UNRESPONSIVE } from './sockets.ts';

/** A service that takes up no event for this long is hung. One that is working through others is waited for. */
const PATIENCE_MS = 700;
/** This leaves a hook the time to do the work itself, within the 5 s that its agent allows. */
const TIME_LIMIT_MS = 5 * PATIENCE_MS;

type Outcome = Response | 'unreachable' | 'no answer';

/** Hands an event to a running service. Undefined when the hook has to do the work itself. Never throws. */
export async function askService(call: HookCall): Promise<Response | undefined> {
  try {
    const home = unloopHome(call.host);
    const sockets = findSockets(home);
    if (sockets.length === 0) return undefined;
    const line = toLine({ ...call, cwd: process.cwd() });
    if (line.length > MAX_LINE_LENGTH) return undefined;
    for (const socket of sockets) {
      const outcome = await exchange(socket, line);
      if (outcome !== 'unreachable') return outcome === 'no answer' ? undefined : outcome;
      sweepSockets(home);
    }
  } catch {
    // Whatever is wrong with the payload or the home, the hook meets it again and logs it.
  }
  return undefined;
}

function exchange(path: string, line: string): Promise<Outcome> {
  return new Promise((resolve) => {
    const giveUpAt = Date.now() + TIME_LIMIT_MS;
    let outcome: Outcome = 'unreachable';
    let hasStarted = false;
    let progress = progressOf(path);

    const socket = connect(path, () => {
      outcome = 'no answer';
    });
    const finish = (): void => {
      clearInterval(timer);
      socket.destroy();
      resolve(outcome);
    };
    const check = (): void => {
      const previous = progress;
      progress = progressOf(path);
      const isWorking = hasStarted || progress !== previous;
      if (socket.destroyed || (isWorking && Date.now() < giveUpAt)) return;
      // In this order, since the service takes its name back when it sees the connection close.
      markUnresponsive(path);
      finish();
    };
    // The extra turn lets an answer be read that arrived while a busy machine kept this process waiting.
    const timer = setInterval(() => setImmediate(check), PATIENCE_MS);

    socket.on('error', finish).on('close', finish);
    onMessage(socket, (message) => {
      hasStarted = true;
      if (message === STARTED) return;
      if (isJsonObject(message)) outcome = message;
      finish();
    });
    socket.write(line);
  });
}

/** A service touches its socket for each event that it takes up. */
function progressOf(path: string): number | undefined {
  return (statSync(path, { throwIfNoEntry: false }) ?? statSync(path + UNRESPONSIVE, { throwIfNoEntry: false }))
    ?.mtimeMs;
}

/** An agent that is suspended in another terminal then costs one wait, and not one an event. */
function markUnresponsive(path: string): void {
  try {
    renameSync(path, path + UNRESPONSIVE);
  } catch {
    // Another hook was first.
  }
}
