import type { Agent } from '../agent.ts';
import { readEvent, recognises } from './events.ts';

/** Written from Cursor's documentation. It has not been run in Cursor. */
export const cursor: Agent = {
  id: 'cursor',
  title: 'Cursor',
  readEvent,
  reply: ({ toModel }) => (toModel ? { additional_context: toModel } : undefined),
  reachesModel: (event) => event.type === 'start' || event.type === 'after',
  // Refusing takes a permission hook, and one that misbehaves blocks every call. That is too much to risk untried.
  canRefuse: false,
  // Cursor runs Claude Code's PreToolUse hook as a permission hook, and blocks the call unless it prints JSON.
  emptyReply: {},
  recognises,
  registration: async () => (await import('./registration.ts')).registration,
};
