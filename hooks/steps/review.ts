import type { Step } from '../step.ts';

export const review: Step = () => [];
