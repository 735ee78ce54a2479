import type { LadderNews } from '../../lessons/promotion/ladder.ts';
import type { Promoted } from '../../lessons/promotion/promote.ts';
import type { Note } from '../step.ts';

/** Of the kind `rule`, so that `unloop mute` can silence it. */
export const CORRECTION_RULE = 'correction';

export function correctionNote(isRepeat: boolean, lesson: string | undefined): Note {
  const what = isRepeat ? 'repeated an instruction' : 'corrected you';
  const keep = lesson
    ? `The lesson ${lesson} is on this topic: follow it, or propose an EDIT if it is wrong or unclear.`
    : 'If it will matter again, propose it with `always: true` (propose_change or `unloop propose`); if not, say nothing.';
  return {
    source: { kind: 'rule', name: CORRECTION_RULE },
    why: isRepeat ? 'a prompt repeated an instruction' : 'a prompt corrected the agent',
    toModel: `The user seems to have ${what}. Do as they ask first. Is this a one-off, or a lesson? ${keep}`,
  };
}

export function ladderNote({ name, episodes, rung }: LadderNews): Note {
  const why = `the lesson ${name} has now been needed ${episodes} times`;
  const housekeeping = rung === 'proposed' ? `${why}, and its promotion is proposed (\`unloop pending\`)` : why;
  return { source: { kind: 'notice', name: 'promotion' }, why, housekeeping };
}

/** Not housekeeping, which may be dropped: a file was written unasked. */
export function promotedNote({ id, name, path }: Promoted): Note {
  return {
    source: { kind: 'notice', name: 'promotion' },
    why: `promoted the lesson ${name}`,
    toUser: `promoted the lesson ${name} to ${path}: \`unloop undo ${id}\` takes it back`,
  };
}
