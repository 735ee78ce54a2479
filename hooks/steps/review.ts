import type { Step } from '../step.ts';

export const review: Step = async (moment) =>
  moment.config.reviewer.backend === 'off' ? [] : (await import('../review/run.ts')).runReviewStep(moment);
