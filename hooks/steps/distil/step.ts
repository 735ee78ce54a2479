import type { Step } from '../../step.ts';

/** Has a model read finished sessions for lessons, in the background. */
export const distil: Step = {
  maySpeakOnCall: () => false,
  async run(recorded) {
    const { event, config } = recorded;
    const isStartOrEnd = !event.subagent && (event.type === 'start' || event.type === 'end');
    if (config.distill && isStartOrEnd) await (await import('./queue.ts')).distilWhenDue(recorded);
    return [];
  },
};
