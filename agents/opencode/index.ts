import type { Agent } from '../agent.ts';
import { isMidTurn } from '../claude-style-reply.ts';

export const opencode: Agent = {
  id: 'opencode',
  title: 'OpenCode',
  readEvent: async (payload) => (await import('./events.ts')).readEvent(payload),
  reply: ({ toModel, toUser, refusal }) => ({ additionalContext: toModel, systemMessage: toUser, refusal }),
  reachesModel: (event) => isMidTurn(event) && event.type !== 'before',
  canRefuse: true,
  registration: async () => (await import('./registration.ts')).registration,
  transcripts: async () => (await import('./transcript.ts')).transcripts,
};
