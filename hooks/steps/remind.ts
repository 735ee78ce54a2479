import { remindedRule } from '../../detector/window.ts';
import { isMutedCall } from '../mutes.ts';
import { REFUSED_RETRY } from '../notes/refusal.ts';
import { reminderFor } from '../notes/reminders.ts';
import type { Moment, Note, Step } from '../step.ts';

export const remind: Step = (moment) => [...reminder(moment), ...refusal(moment)];

/** A batch may close several loops at once. One reminder is enough. */
function reminder({ observed, mutes }: Moment): Note[] {
  const loop = observed.findLast(
    ({ loop, call }) => loop?.isReminderDue && !mutes().rules.includes(loop.rule) && !isMutedCall(mutes(), call),
  )?.loop;
  if (!loop) return [];
  const { observed: seen, text } = reminderFor(loop);
  return [{ source: { kind: 'rule', name: loop.rule }, why: seen, toModel: text, toUser: `${seen} (${loop.rule})` }];
}

function refusal({ event, refusable, window, mutes }: Moment): Note[] {
  if (event.type !== 'before' || !refusable) return [];
  const rule = remindedRule(window, refusable);
  if (!rule || mutes().rules.includes(rule) || isMutedCall(mutes(), event.call)) return [];
  const { observed, text } = REFUSED_RETRY;
  return [{ source: { kind: 'rule', name: rule }, why: observed, refusal: text, toUser: observed }];
}
