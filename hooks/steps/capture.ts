import type { Step } from '../step.ts';

export const capture: Step = () => [];
