import type { Agent } from '../agent.ts';

export const cline: Agent = {
  id: 'cline',
  title: 'Cline',
  readEvent: async (payload, context) => (await import('./events.ts')).readEvent(payload, context),
  reply: ({ toModel }) => (toModel ? { contextModification: toModel } : undefined),
  reachesModel: (event) => event.type === 'after',
  // Cline's only refusal is `cancel`, which aborts the whole run.
  canRefuse: false,
  registration: async () => (await import('./registration.ts')).registration,
  transcripts: async () => (await import('./transcript.ts')).transcripts,
};
