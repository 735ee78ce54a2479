import type { Step } from '../step.ts';

export const learn: Step = () => [];
