import type { Agent } from '../agent.ts';
import { claudeStyleReply, isMidTurn } from '../claude-style-reply.ts';
import { readEvent } from './events.ts';
import { settle } from './unreported.ts';

export const codex: Agent = {
  id: 'codex',
  title: 'Codex',
  readEvent,
  reply: claudeStyleReply,
  reachesModel: isMidTurn,
  canRefuse: true,
  settle,
  registration: async () => (await import('./registration.ts')).registration,
  transcripts: async () => (await import('./transcript.ts')).transcripts,
};
