import { remindedRule } from '../../../detector/index.ts';
import { isMutedCall } from '../../mutes.ts';
import type { Note, RecordedEvent, Step } from '../../step.ts';
import { REFUSED_RETRY, reminderFor } from './notes.ts';

/** Tells the model when it is in a loop, and in `block` mode refuses an unchanged retry. */
export const remind: Step = {
  // A change may close an oscillation.
  maySpeakOnCall: ({ mayHaveFailed, isChange, mayBeRefused }) => mayHaveFailed || isChange || mayBeRefused,
  run: (recorded) => [...reminder(recorded), ...refusal(recorded)],
};

/** A batch may close several loops at once. One reminder is enough. */
function reminder({ observed, mutes }: RecordedEvent): Note[] {
  const loop = observed.findLast(
    ({ loop, call }) => loop?.isReminderDue && !mutes().rules.includes(loop.rule) && !isMutedCall(mutes(), call),
  )?.loop;
  if (!loop) return [];
  const { observed: seen, text } = reminderFor(loop);
  return [{ source: { kind: 'rule', name: loop.rule }, why: seen, toModel: text, toUser: `${seen} (${loop.rule})` }];
}

function refusal({ event, refusable, window, mutes }: RecordedEvent): Note[] {
  if (event.type !== 'before' || !refusable) return [];
  const rule = remindedRule(window, refusable);
  if (!rule || mutes().rules.includes(rule) || isMutedCall(mutes(), event.call)) return [];
  const { observed, text } = REFUSED_RETRY;
  return [{ source: { kind: 'rule', name: rule }, why: observed, refusal: text, toUser: observed }];
}
