import { writeSync } from 'node:fs';
import { currentHost } from '../config/index.ts';
import type { JsonObject } from '../text/index.ts';
import { readPayload } from './payload.ts';
import { askService } from './relay/ask.ts';
import type { HookCall } from './relay/protocol.ts';

const STDOUT = 1;

/** Runs the pipeline in this process. `fault` is why there is no payload. */
export type AnswerAlone = (call: HookCall, fault?: unknown) => Promise<JsonObject | undefined>;

/**
 * The command transport: one payload on stdin, one reply or nothing on stdout. It imports nothing of the pipeline, so
 * that a hook which a service answers loads none of it.
 */
export async function runHookCommand([agent = '', event]: readonly string[], alone: AnswerAlone): Promise<void> {
  const eventName = event?.startsWith('-') ? undefined : event;
  const call: HookCall = { agent, eventName, host: currentHost(), payload: undefined };
  const reply = await readPayload().then(
    async (payload) => {
      const response = await askService({ ...call, payload });
      return response ? response.reply : alone({ ...call, payload });
    },
    (fault) => alone(call, fault),
  );
  if (reply) writeSync(STDOUT, `${JSON.stringify(reply)}\n`);
}
