import type { JsonObject } from '../../text/index.ts';
import type { Agent, Answer, HookEvent } from '../agent.ts';
import { claudeStyleReply, isMidTurn } from '../claude-style-reply.ts';
import { errorOf } from './calls.ts';

export const gemini: Agent = {
  id: 'gemini',
  title: 'Gemini CLI',
  readEvent: async (payload) => (await import('./events.ts')).readEvent(payload),
  reply,
  reachesModel: (event) => isMidTurn(event) && event.type !== 'before',
  canRefuse: true,
  lacksCallIds: true,
  registration: async () => (await import('./registration.ts')).registration,
  transcripts: async () => (await import('./transcript.ts')).transcripts,
};

function reply({ toModel, toUser, refusal }: Answer, event: HookEvent, payload: JsonObject): JsonObject | undefined {
  const forUser = claudeStyleReply({ toUser }, event);
  if (refusal) return { decision: 'deny', reason: refusal, ...forUser };
  // After a tool's error Gemini drops added context. Only a reason gets through, and it takes the error's place.
  const error = errorOf(payload.tool_response);
  if (toModel && error !== undefined) return { decision: 'block', reason: `${error}\n\n${toModel}`, ...forUser };
  return claudeStyleReply({ toModel, toUser }, event);
}
