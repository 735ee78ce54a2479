import type { Step } from '../../step.ts';

/** Asks the optional reviewer about a failure, and delivers its verdicts. */
export const review: Step = {
  maySpeakOnCall: ({ config }) => config.reviewer.backend !== 'off',
  run: async (recorded) =>
    recorded.config.reviewer.backend === 'off' ? [] : (await import('./run.ts')).runReviewStep(recorded),
};
