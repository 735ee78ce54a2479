import * as z from 'zod/mini';
import { section, setting, wholeNumber } from './setting.ts';

export const escalationSettings = {
  mode: setting(
    z.enum(['advise', 'block']),
    'advise',
    '`block` refuses a failed call that is repeated unchanged after a reminder or a lesson.',
  ),
  block: section({
    maxRefusals: setting(
      wholeNumber(1, 5),
      2,
      'Refusals in a row after which you are asked, or else the call is let through.',
    ),
  }),
  sessions: section({
    idleDays: setting(wholeNumber(1, 365), 7, 'Days after which an idle session is swept away.'),
  }),
};
