import { AGENTS, findAgent } from '../agents/index.ts';
import { isDisabled, unloopHome } from '../config/index.ts';
import { logError } from '../store/index.ts';
import type { AnswerAlone } from './command.ts';
import { handleHook } from './pipeline.ts';

/** What `unloop hook` does when no service answers. */
export const answerAlone: AnswerAlone = async (call, fault) => {
  const agent = findAgent(call.agent);
  if (agent && !fault) return handleHook({ ...call, agent });
  if (!agent) process.stderr.write(`unloop: unknown agent; use one of ${AGENTS.map(({ id }) => id).join(', ')}\n`);
  else if (!isDisabled(call.host)) logError(unloopHome(call.host), `hook ${agent.id}`, fault);
  return undefined;
};
