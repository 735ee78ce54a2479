import type { Answer } from '../agents/agent.ts';
import { claimRefusal } from './block.ts';
import { MODEL_MARK, USER_MARK } from './notes/marks.ts';
import { openSession } from './session.ts';
import type { Moment, Note } from './step.ts';

/** The notes that will really be given. A refusal stands alone, and the first one wins. */
export function chooseNotes(moment: Moment, notes: readonly Note[]): Note[] {
  const refusal = notes.find((note) => note.refusal);
  const isRefused = refusal !== undefined && claimRefusal(moment);
  const hasHousekeeping = notes.some((note) => note.housekeeping) && claimHousekeeping(moment);
  return notes
    .filter((note) => !note.refusal || (isRefused && note === refusal))
    .map((note) => ({
      ...note,
      toModel: moment.reachesModel ? note.toModel : undefined,
      housekeeping: hasHousekeeping ? note.housekeeping : undefined,
    }))
    .filter((note) => note.toModel || note.toUser || note.refusal || note.housekeeping);
}

export function composeAnswer(notes: readonly Note[]): Answer {
  const all = (part: 'toModel' | 'toUser' | 'refusal' | 'housekeeping'): string[] => [
    ...new Set(notes.flatMap((note) => note[part] || [])),
  ];
  const marked = (texts: string[]): string | undefined =>
    texts.map((text) => MODEL_MARK + text).join('\n\n') || undefined;
  const forUser = [...all('toUser'), ...all('housekeeping')];
  return {
    toModel: marked(all('toModel')),
    refusal: marked(all('refusal')),
    toUser: forUser.length > 0 ? USER_MARK + forUser.join('; ') : undefined,
  };
}

function claimHousekeeping({ rootSessionFolder }: Moment): boolean {
  return openSession(rootSessionFolder).update((session) => {
    const isFirst = !session.hasHadHousekeeping;
    session.hasHadHousekeeping = true;
    return isFirst;
  });
}
