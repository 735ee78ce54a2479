import { writeSync } from 'node:fs';
import type { Agent } from '../../agents/agent.ts';
import { currentHost, isDisabled, unloopHome } from '../../config/host.ts';
import { logError } from '../../store/error-log.ts';
import { handleHook } from '../pipeline.ts';
import { readPayload } from './read-input.ts';

const STDOUT = 1;

/** The command transport: one payload on stdin, one reply or nothing on stdout. Never throws. */
export async function runHookCommand(agent: Agent, eventName?: string): Promise<void> {
  const host = currentHost();
  try {
    const payload = await readPayload();
    const reply = await handleHook({ agent, payload, host, eventName });
    if (reply) writeSync(STDOUT, `${JSON.stringify(reply)}\n`);
  } catch (error) {
    if (!isDisabled(host)) logError(unloopHome(host), `hook ${agent.id}`, error);
  }
}
