import * as z from 'zod/mini';
import { section, setting, wholeNumber } from './setting.ts';

export const captureSettings = {
  capture: setting(
    z.enum(['ask', 'off', 'auto']),
    'ask',
    '`ask` puts drafted lessons in the inbox, `off` drafts none, and `auto` saves personal ones whose proof unloop saw.',
  ),
  hints: setting(
    z.boolean(),
    true,
    'Tell the agent, with a failure, the harmless fix that worked in an earlier session, without waiting for approval. `capture: off` ends hints too.',
  ),
  proposals: section({
    afterFailures: setting(wholeNumber(1, 100), 2, 'Failed attempts in one session that earn a recovery a proposal.'),
    afterSessions: setting(wholeNumber(1, 100), 2, 'Sessions meeting one failure that earn its recovery a proposal.'),
    shown: setting(wholeNumber(1, 200), 10, 'Proposals that `unloop pending` shows, the most valuable first.'),
    archiveDays: setting(wholeNumber(1, 3650), 30, 'Days after which an untouched proposal is archived.'),
  }),
};
