import type { Agent } from '../agent.ts';

/** Written from Cursor's documentation. It has not been run in Cursor. */
export const cursor: Agent = {
  id: 'cursor',
  title: 'Cursor',
  readEvent: async (payload, context) => (await import('./events.ts')).readEvent(payload, context),
  reply: ({ toModel }) => (toModel ? { additional_context: toModel } : undefined),
  reachesModel: (event) => event.type === 'start' || event.type === 'after',
  // Refusing takes a permission hook, and one that misbehaves blocks every call. That is too much to risk untried.
  canRefuse: false,
  // Cursor runs Claude Code's PreToolUse hook as a permission hook, and blocks the call unless it prints JSON.
  emptyReply: {},
  // Cursor can load Claude Code's hooks too, and sends them its own payloads.
  recognises: (payload) => typeof payload.cursor_version === 'string' && typeof payload.conversation_id === 'string',
  registration: async () => (await import('./registration.ts')).registration,
};
