import type * as z from 'zod/mini';
import { section, setting, wholeNumber } from './setting.ts';

export const detectionSettings = {
  window: section({
    maxCalls: setting(wholeNumber(4, 500), 60, 'Attempts kept for each session and subagent.'),
    maxAgeMinutes: setting(wholeNumber(1), 60, 'Minutes after which an attempt leaves the window.'),
  }),
  detection: section({
    blindRepeats: setting(wholeNumber(2), 2, 'Identical failures with no change between that make a loop.'),
  }),
};

export type DetectorSettings = z.output<z.ZodMiniObject<typeof detectionSettings>>;
