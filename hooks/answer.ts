import type { Answer } from '../agents/index.ts';
import { claimBlock } from './block.ts';
import { openSession } from './session.ts';
import { MODEL_MARK, type Note, type RecordedEvent, USER_MARK } from './step.ts';

const RUNAWAY = {
  why: 'asked you about a retry that had been refused and came again',
  question: 'this call keeps failing the same way, and the agent insists on it with nothing changed. Run it once more?',
};

/** The notes that will really be given. */
export function chooseNotes(recorded: RecordedEvent, notes: readonly Note[]): Note[] {
  const hasHousekeeping = notes.some((note) => note.housekeeping) && claimHousekeeping(recorded);
  // A guard that comes with a failure's result would be recalled for that failure too.
  const guards = notes.flatMap(({ source }) => (source.kind === 'guard' ? source.name : []));
  const isEcho = ({ source }: Note): boolean => source.kind === 'lesson' && guards.includes(source.name);
  return [...notes.filter((note) => !note.refusal && !isEcho(note)), ...chooseRefusal(recorded, notes)]
    .map((note) => ({
      ...note,
      toModel: recorded.reachesModel ? note.toModel : undefined,
      housekeeping: hasHousekeeping ? note.housekeeping : undefined,
    }))
    .filter((note) => note.toModel || note.toUser || note.refusal || note.question || note.housekeeping);
}

/** A refusal stands alone. Guards come first, and have claimed theirs; of the others the first one wins. */
function chooseRefusal(recorded: RecordedEvent, notes: readonly Note[]): Note[] {
  const refusals = notes.filter((note) => note.refusal);
  const guards = refusals.filter(({ source }) => source.kind === 'guard');
  const [first] = refusals;
  if (!first || guards.length > 0) return guards;
  const claim = claimBlock(recorded);
  if (claim === 'ask') return [{ source: first.source, countAs: 'question', ...RUNAWAY }];
  return claim ? [first] : [];
}

export function composeAnswer(notes: readonly Note[]): Answer {
  const all = (part: 'toModel' | 'toUser' | 'refusal' | 'question' | 'housekeeping'): string[] => [
    ...new Set(notes.flatMap((note) => note[part] || [])),
  ];
  const marked = (texts: string[]): string | undefined =>
    texts.map((text) => MODEL_MARK + text).join('\n\n') || undefined;
  const forUser = [...all('toUser'), ...all('housekeeping')];
  return {
    toModel: marked(all('toModel')),
    refusal: marked(all('refusal')),
    question: all('question').map((text) => USER_MARK + text)[0],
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
