import type { JsonObject } from '../../text/index.ts';
import type { Agent, Answer } from '../agent.ts';
import { isMidTurn } from '../claude-style-reply.ts';
import { recognises } from './claude-form.ts';

export const copilot: Agent = {
  id: 'copilot',
  title: 'Copilot CLI',
  readEvent: async (payload, context) => (await import('./events.ts')).readEvent(payload, context),
  reply,
  reachesModel: isMidTurn,
  canRefuse: true,
  lacksCallIds: true,
  recognises,
  registration: async () => (await import('./registration.ts')).registration,
  transcripts: async () => (await import('./transcript.ts')).transcripts,
};

/** Copilot reads only flat fields, also from a hook registered for Claude Code. None of them is for the user. */
function reply({ toModel, refusal }: Answer): JsonObject | undefined {
  if (!toModel && !refusal) return undefined;
  return {
    ...(toModel && { additionalContext: toModel }),
    ...(refusal && { permissionDecision: 'deny', permissionDecisionReason: refusal }),
  };
}
