import type { Agent } from '../agent.ts';
import { isMidTurn } from '../claude-style-reply.ts';

export const opencode: Agent = {
  id: 'opencode',
  title: 'OpenCode',
  readEvent: async (payload) => (await import('./events.ts')).readEvent(payload),
  reply: ({ toModel, toUser }) => ({ additionalContext: toModel, systemMessage: toUser }),
  reachesModel: isMidTurn,
  // A plugin can refuse a call only by throwing, and this one never throws.
  canRefuse: false,
  registration: async () => (await import('./registration.ts')).registration,
};
