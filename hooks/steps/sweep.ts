import type { Step } from '../step.ts';

/** Removes idle sessions when a session starts or ends, which keeps it away from tool calls. */
export const sweep: Step = async (moment) => {
  const { type } = moment.event;
  if (type === 'start' || type === 'end') (await import('../idle-sessions.ts')).sweepIdleSessions(moment);
  return [];
};
