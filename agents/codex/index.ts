import type { Agent } from '../agent.ts';
import { claudeStyleReply, isMidTurn } from '../claude-style-reply.ts';
import { settle } from './unreported.ts';

export const codex: Agent = {
  id: 'codex',
  title: 'Codex',
  readEvent: async (payload) => (await import('./events.ts')).readEvent(payload),
  reply: claudeStyleReply,
  reachesModel: isMidTurn,
  canRefuse: true,
  hasService: true,
  settle,
  registration: async () => (await import('./registration.ts')).registration,
  transcripts: async () => (await import('./transcript.ts')).transcripts,
};
