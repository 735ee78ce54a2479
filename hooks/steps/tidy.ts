import type { Step } from '../step.ts';

export const tidy: Step = () => [];
