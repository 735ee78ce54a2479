import type { Step } from '../step.ts';
import { capture } from './capture/step.ts';
import { corrections } from './corrections/step.ts';
import { curation } from './curation/step.ts';
import { distil } from './distil/step.ts';
import { guard } from './guard/step.ts';
import { hint } from './hint/step.ts';
import { memoryIndex } from './memory-index/step.ts';
import { promotion } from './promotion/step.ts';
import { recall } from './recall/step.ts';
import { remind } from './remind/step.ts';
import { review } from './review/step.ts';
import { sweep } from './sweep.ts';

/** In the order of their notes: a known fix comes before a general reminder. */
export const STEPS: Readonly<Record<string, Step>> = {
  guard,
  recall,
  hint,
  remind,
  capture,
  review,
  corrections,
  distil,
  promotion,
  'memory-index': memoryIndex,
  curation,
  sweep,
};
