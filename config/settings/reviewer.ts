import * as z from 'zod/mini';
import { section, setting, wholeNumber } from './setting.ts';

// A value that starts with a dash would be read as a flag.
const word = z.string().check(z.regex(/^(?!-)\S*$/, 'expected one word that does not start with "-"'));
const variableName = z.string().check(z.regex(/^[A-Za-z_]\w*$/, 'expected the name of a variable, without a value'));

export const reviewerSettings = {
  reviewer: section({
    backend: setting(
      z.enum(['off', 'agent', 'claude', 'codex', 'command']),
      'off',
      'Who judges whether a failure is a known one. With `off` no model is ever started.',
    ),
    model: setting(word, '', 'The model of the `claude` or `codex` backend. Empty means a small one.'),
    effort: setting(word, 'low', 'Its reasoning effort. Empty leaves that to the model.'),
    program: setting(z.string(), '', 'The absolute path of `claude` or `codex`. Empty means the one on PATH.'),
    command: setting(
      z.array(z.string()),
      [],
      'For the `command` backend: a program and its arguments. It reads the packet on stdin and prints the verdict.',
    ),
    env: setting(z.array(variableName), [], 'Further environment variables that the backend is given, by name.'),
    deadlineSeconds: setting(wholeNumber(1, 600), 45, 'Seconds after which the backend is killed.'),
    agentDeadlineSeconds: setting(wholeNumber(1, 3600), 300, 'Seconds that the `agent` backend has to report.'),
    maxOutputBytes: setting(wholeNumber(1024), 262_144, 'Bytes of output beyond which the backend is killed.'),
    minConfidence: setting(
      z.number().check(z.gte(0), z.lte(1)),
      0.8,
      'The confidence from which a verdict is acted on.',
    ),
    sessionGapMinutes: setting(wholeNumber(0), 15, 'Minutes between two model calls for one session.'),
    maxCallsPerDay: setting(wholeNumber(0, 500), 12, 'Model calls in any 24 hours, over all sessions and projects.'),
    maxAttempts: setting(wholeNumber(1, 64), 16, 'Recent attempts in a packet.'),
    maxLessons: setting(wholeNumber(1, 10), 4, 'Nearest lessons in a packet.'),
    loopFailures: setting(wholeNumber(1), 2, 'Observed failures from which a flagged loop is reviewed.'),
    activity: section({
      calls: setting(wholeNumber(2), 12, 'Calls from which failing activity that no rule flagged is reviewed.'),
      actions: setting(wholeNumber(1), 3, 'Different actions among those calls.'),
      seconds: setting(wholeNumber(0), 120, 'Seconds that those calls must span.'),
      failures: setting(wholeNumber(1), 2, 'Unsolved failures among the most recent of them.'),
      gapCalls: setting(wholeNumber(0), 24, 'Calls before such activity is reviewed again.'),
      gapMinutes: setting(wholeNumber(0), 15, 'Minutes before such activity is reviewed again.'),
    }),
  }),
};

export type ReviewerSettings = z.output<typeof reviewerSettings.reviewer>;
