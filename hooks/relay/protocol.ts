import type { Socket } from 'node:net';
import type { Host } from '../../config/index.ts';
import { type JsonObject, tryParseJson } from '../../text/index.ts';

// One connection carries one event, as lines of JSON. The hook sends a `Request`. The service sends `STARTED` when it
// takes the event up, and then a `Response`. Both are of one build, so the format has no version.

/** One run of `unloop hook`. */
export interface HookCall {
  agent: string;
  eventName?: string;
  payload: unknown;
  host: Host;
}

export interface Request extends HookCall {
  cwd: string;
}

export interface Response {
  reply?: JsonObject;
}

export const STARTED = 'started';

/** A larger event is left to the hook's own process, whose memory goes with it. */
export const MAX_LINE_LENGTH = 1024 * 1024;

export function toLine(message: Request | Response | typeof STARTED): string {
  return `${JSON.stringify(message)}\n`;
}

/** Not `node:readline`, which has no limit on a line and takes a hook time to load. */
export function onMessage(socket: Socket, receive: (message: unknown) => void): void {
  let unfinished = '';
  socket.setEncoding('utf8').on('data', (text: string) => {
    const lines = (unfinished + text).split('\n');
    unfinished = lines.pop() ?? '';
    if (unfinished.length > MAX_LINE_LENGTH) socket.destroy();
    for (const line of lines) receive(tryParseJson(line));
  });
}
