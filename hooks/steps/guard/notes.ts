import type { RecallableLesson } from '../../../lessons/recall/index.ts';
import { safeText, shorten } from '../../../text/index.ts';
import type { Note } from '../../step.ts';

/** Characters for one guard's fix, however many match. */
const MIN_ROOM = 200;

export function guardNotes(lessons: readonly RecallableLesson[], isRefusal: boolean, maxCharacters: number): Note[] {
  const text = guardText(lessons, isRefusal, maxCharacters);
  // The pipeline gives equal texts once, so this is one text with each of its guards on record.
  return lessons.map(({ name }) => ({
    source: { kind: 'guard', name },
    ...(isRefusal
      ? { why: 'refused a matching call', refusal: text, toUser: `the guard ${name} refused a call, this once` }
      : { why: 'a matching call had run', toModel: text, toUser: `a call went against the guard ${name}` }),
  }));
}

function guardText(lessons: readonly RecallableLesson[], isRefusal: boolean, maxCharacters: number): string {
  const what = lessons.length > 1 ? 'rules that the user has approved' : 'a rule that the user has approved';
  const [opening, closing] = isRefusal
    ? [`Refused once: this call goes against ${what}.`, 'If that does not apply here, the same call will go through.']
    : [`That call went against ${what}.`, 'Check whether anything has to be put right, and keep to this from here on.'];
  const room = Math.max(MIN_ROOM, Math.floor((maxCharacters - MIN_ROOM) / lessons.length));
  const rules = lessons.map(({ name, fix }) => {
    // A hand edit reaches the model without having passed the lint.
    const rule = `Guard ${name}: ${safeText(fix).replace(/\n{2,}/g, '\n')}`;
    const pointer = ` (the rest: unloop lessons show ${name})`;
    return rule.length > room ? shorten(rule, room - pointer.length) + pointer : rule;
  });
  return [opening, ...rules, closing].join('\n');
}
