import { writeSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import type { Agent } from '../../agents/agent.ts';
import { currentHost, isDisabled, unloopHome } from '../../config/host.ts';
import { logError } from '../../store/error-log.ts';
import { readPayload } from './read-input.ts';

const STDOUT = 1;
/**
 * This process uses each pattern once or twice, so optimising them costs far more than it saves. Set once
 * stdin is read, since under changed flags Node compiles its own modules afresh, and before the patterns are made.
 */
const QUICK_PATTERNS = '--no-regexp-optimization --no-regexp-peephole-optimization --regexp-tier-up-ticks=50';

/** The command transport: one payload on stdin, one reply or nothing on stdout. Never throws. */
export async function runHookCommand(agent: Agent, eventName?: string): Promise<void> {
  const host = currentHost();
  try {
    const payload = await readPayload();
    setFlagsFromString(QUICK_PATTERNS);
    const { handleHook } = await import('../pipeline.ts');
    const reply = await handleHook({ agent, payload, host, eventName });
    if (reply) writeSync(STDOUT, `${JSON.stringify(reply)}\n`);
  } catch (error) {
    if (!isDisabled(host)) logError(unloopHome(host), `hook ${agent.id}`, error);
  }
}
