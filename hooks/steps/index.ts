import type { Step } from '../step.ts';
import { capture } from './capture.ts';
import { learn } from './learn.ts';
import { recall } from './recall.ts';
import { remind } from './remind.ts';
import { review } from './review.ts';
import { sweep } from './sweep.ts';
import { tidy } from './tidy.ts';

/** In the order of their notes: a known fix comes before a general reminder. */
export const STEPS: Readonly<Record<string, Step>> = { recall, remind, capture, review, learn, tidy, sweep };
