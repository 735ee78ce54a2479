import type * as z from 'zod/mini';
import { section, setting, wholeNumber } from './setting.ts';

export const detectionSettings = {
  window: section({
    maxCalls: setting(wholeNumber(4, 500), 60, 'Attempts kept for each session and subagent.'),
    maxAgeMinutes: setting(wholeNumber(1), 60, 'Minutes after which an attempt leaves the window.'),
  }),
  detection: section({
    blindRepeats: setting(wholeNumber(2), 2, 'Identical failures with no change between that make a loop.'),
    stallAttempts: setting(wholeNumber(2), 3, 'Sightings of one failure across changes that make a loop.'),
    sameErrorAttempts: setting(wholeNumber(2), 3, 'Reworded calls with one error, or guessed names, that make a loop.'),
    refilterRuns: setting(wholeNumber(2), 3, 'Runs of a failing command, differing only in filters, that make a loop.'),
    oscillationTurns: setting(wholeNumber(3), 4, 'Alternating failures or versions of a file that make a loop.'),
    rejectedEdits: setting(wholeNumber(2), 3, 'Rejected edits in a row to one file that make a loop.'),
    timeouts: setting(wholeNumber(2), 3, 'Commands killed at the time limit that make a loop.'),
    maxCallsBetween: setting(wholeNumber(1), 20, 'Other calls over which the evidence for a failure fades away.'),
    maxFilesBetween: setting(wholeNumber(1), 4, 'Edited files over which the evidence for a failure fades away.'),
    unconfirmed: section({
      repeats: setting(wholeNumber(2), 3, 'Calls with unknown outcome and the same error text that make a loop.'),
      withinCalls: setting(wholeNumber(2), 12, 'Latest attempts among which those calls are counted.'),
      withinMinutes: setting(wholeNumber(1), 10, 'Latest minutes in which those calls are counted.'),
    }),
    polling: section({
      attempts: setting(wholeNumber(2), 12, 'Failed polls that make a loop once polling.minutes have passed.'),
      minutes: setting(wholeNumber(0), 10, 'Minutes of polling that are always allowed, up to polling.maxAttempts.'),
      pauseSeconds: setting(wholeNumber(1), 15, 'Seconds after which retrying an unreachable service is polling.'),
      maxAttempts: setting(wholeNumber(2), 25, 'Failed polls that make a loop however little time has passed.'),
    }),
  }),
};

export type DetectorSettings = z.output<z.ZodMiniObject<typeof detectionSettings>>;
