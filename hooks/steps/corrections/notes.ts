import type { Note } from '../../step.ts';

/** Of the kind `rule`, so that `unloop mute` can silence it. */
export const CORRECTION_RULE = 'correction';

export function correctionNote(isRepeat: boolean, lesson: string | undefined): Note {
  const what = isRepeat ? 'repeated an instruction' : 'corrected you';
  const keep = lesson
    ? `The lesson ${lesson} is on this topic: follow it, or propose an EDIT if it is wrong or unclear.`
    : 'If it will matter again, propose it with `always: true` (propose_change or `unloop propose`); if not, say nothing.';
  return {
    source: { kind: 'rule', name: CORRECTION_RULE },
    // It is no sign of a loop.
    countAs: CORRECTION_RULE,
    why: isRepeat ? 'a prompt repeated an instruction' : 'a prompt corrected the agent',
    toModel: `The user seems to have ${what}. Do as they ask first. Is this a one-off, or a lesson? ${keep}`,
  };
}
