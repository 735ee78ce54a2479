import type { Answer } from '../agents/index.ts';
import { claimRefusal } from './block.ts';
import { openSession } from './session.ts';
import { MODEL_MARK, type Note, type RecordedEvent, USER_MARK } from './step.ts';

/** The notes that will really be given. A refusal stands alone, and the first one wins. */
export function chooseNotes(recorded: RecordedEvent, notes: readonly Note[]): Note[] {
  const refusal = notes.find((note) => note.refusal);
  const isRefused = refusal !== undefined && claimRefusal(recorded);
  const hasHousekeeping = notes.some((note) => note.housekeeping) && claimHousekeeping(recorded);
  return notes
    .filter((note) => !note.refusal || (isRefused && note === refusal))
    .map((note) => ({
      ...note,
      toModel: recorded.reachesModel ? note.toModel : undefined,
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

function claimHousekeeping({ rootSessionFolder }: RecordedEvent): boolean {
  return openSession(rootSessionFolder).update((session) => {
    const isFirst = !session.hasHadHousekeeping;
    session.hasHadHousekeeping = true;
    return isFirst;
  });
}
