import type { Step } from '../step.ts';

export const recall: Step = () => [];
