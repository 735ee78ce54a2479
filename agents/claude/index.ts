import type { Agent } from '../agent.ts';
import { claudeStyleReply, isMidTurn } from '../claude-style-reply.ts';
import { fromServiceArguments, readEvent } from './events.ts';

export const claude: Agent = {
  id: 'claude',
  title: 'Claude Code',
  readEvent,
  reply: claudeStyleReply,
  reachesModel: isMidTurn,
  canRefuse: true,
  hasService: true,
  fromServiceArguments,
  registration: async () => (await import('./registration.ts')).registration,
  transcripts: async () => (await import('./transcript.ts')).transcripts,
};
