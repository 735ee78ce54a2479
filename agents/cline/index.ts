import type { Agent } from '../agent.ts';

export const cline: Agent = {
  id: 'cline',
  title: 'Cline',
  readEvent: async (payload) => (await import('./events.ts')).readEvent(payload),
  reply: ({ toModel }) => (toModel ? { contextModification: toModel } : undefined),
  reachesModel: (event) => event.type === 'after',
  // Cline's only refusal is `cancel`, which aborts the whole run.
  canRefuse: false,
  registration: async () => (await import('./registration.ts')).registration,
};
