import * as z from 'zod/mini';
import { section, setting, wholeNumber } from './setting.ts';

export const promotionSettings = {
  corrections: section({
    enabled: setting(
      z.boolean(),
      true,
      'Whether the agent is asked to propose a lesson when you correct it or state a rule.',
    ),
    markersFile: setting(
      z.string(),
      '',
      "A file of phrases that replaces the built-in correction markers. A relative path starts in unloop's home.",
    ),
  }),
  promote: setting(
    z.enum(['ask', 'off', 'auto']),
    'ask',
    '`ask` proposes promoting a recurring lesson, `off` never does, and `auto` applies it to your own files.',
  ),
  promotion: section({
    mentionAt: setting(wholeNumber(1, 100), 2, 'The episode of a lesson that gets one line.'),
    proposeAt: setting(wholeNumber(1, 100), 3, 'The episode of a lesson at which its promotion is proposed.'),
    unrelatedCalls: setting(
      wholeNumber(1),
      20,
      'Calls, with a new request among them, after which one session can have another episode of a lesson.',
    ),
  }),
  distill: setting(z.boolean(), false, "Whether the reviewer's model reads a session of real work after it ends."),
  distilling: section({
    calls: setting(wholeNumber(1), 12, 'Calls that make a session with enough edits worth distilling.'),
    edits: setting(wholeNumber(0), 2, 'The edits that such a session needs.'),
    callsWithoutEdits: setting(wholeNumber(1), 24, 'Calls that make any session worth distilling.'),
    maxChanges: setting(wholeNumber(1, 10), 3, 'Changes taken from one session.'),
    tries: setting(wholeNumber(1, 10), 3, 'Tries at one session before the local draft is used instead.'),
    retryMinutes: setting(wholeNumber(1, 1440), 15, 'Minutes before the second try. The wait then doubles.'),
  }),
};
