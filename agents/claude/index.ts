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
  // Only in a terminal. A headless run says `sdk-cli`, and takes a question for a refusal.
  canAsk: ({ env }) => env.CLAUDE_CODE_ENTRYPOINT === 'cli',
  hasService: true,
  fromServiceArguments,
  registration: async () => (await import('./registration.ts')).registration,
  transcripts: async () => (await import('./transcript.ts')).transcripts,
};
