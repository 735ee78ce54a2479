import * as z from 'zod/mini';
import { type Agent, findAgent, HOOK_TOOL, type HookEvent } from '../../agents/index.ts';
import type { Host } from '../../config/index.ts';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import { handleHook } from '../pipeline.ts';
import { errorResult, textResult } from '../tools/tool.ts';
import type { Shortcut } from './line-transport.ts';

const NO_AGENT = 'The hook tool needs an "agent" argument that names a supported agent.';

const requestSchema = z.object({
  id: z.union([z.number(), z.string()]),
  method: z.literal('tools/call'),
  params: z.object({ name: z.literal(HOOK_TOOL), arguments: z.optional(z.custom<JsonObject>(isJsonObject)) }),
});

/** The tool that an agent's hooks call. It goes around the SDK, whose checks took a third of each event's time. */
export function hookTool(host: Host, onEvent: (event: HookEvent, agent: Agent) => void): Shortcut {
  return (message, answer) => {
    const request = requestSchema.safeParse(message).data;
    if (!request) return false;
    const { id, params } = request;
    const values = params.arguments ?? {};
    const agent = findAgent(values.agent);
    if (!agent) {
      answer(id, errorResult(NO_AGENT));
      return true;
    }
    let isAnswered = false;
    const reply = (content?: JsonObject): void => {
      if (!isAnswered) answer(id, textResult(content ? JSON.stringify(content) : ''));
      isAnswered = true;
    };
    const payload = agent.fromServiceArguments?.(values) ?? values;
    void handleHook({ agent, payload, host, onEvent, replyEarly: reply }).then(reply);
    return true;
  };
}
