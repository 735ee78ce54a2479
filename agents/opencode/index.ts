import type { Agent } from '../agent.ts';
import { isMidTurn } from '../claude-style-reply.ts';
import { readEvent } from './events.ts';

export const opencode: Agent = {
  id: 'opencode',
  title: 'OpenCode',
  readEvent,
  reply: ({ toModel, toUser }) => ({ additionalContext: toModel, systemMessage: toUser }),
  reachesModel: isMidTurn,
  // A plugin can refuse a call only by throwing, and this one never throws.
  canRefuse: false,
  registration: async () => (await import('./registration.ts')).registration,
};
