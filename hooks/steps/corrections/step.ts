import type { Step } from '../../step.ts';

/** Notices when the user corrects the agent, states a rule or repeats an instruction. */
export const corrections: Step = {
  maySpeakOnCall: () => false,
  async run(recorded) {
    const { event } = recorded;
    if (event.type !== 'prompt' || event.subagent || !event.isFromUser) return [];
    return (await import('./prompt.ts')).onPrompt(recorded, event.text);
  },
};
