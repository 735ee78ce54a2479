import type { Note, Step } from '../../step.ts';
import { offerLessons } from './matching.ts';
import { openRecallState } from './state.ts';

/** Gives lessons, with a failure and in a session's brief, and tracks whether they help. */
export const recall: Step = {
  maySpeakOnCall({ mayHaveFailed, mayBeRefused, sessionFolder }) {
    if (mayHaveFailed || mayBeRefused) return true;
    const { isBriefOwed, recalled } = openRecallState(sessionFolder).read();
    return isBriefOwed || recalled.some(({ delivery }) => delivery === 'owed');
  },
  async run(recorded) {
    const { event, observed, refusable, sessionFolder, reachesModel } = recorded;
    const seen = openRecallState(sessionFolder).read();
    const notes: Note[] = [];
    if (seen.recalled.length + seen.briefed.length > 0) {
      for (const one of observed) await (await import('./outcome.ts')).trackOutcomes(recorded, seen, one);
    }
    if (event.type === 'start' || (seen.isBriefOwed && reachesModel)) {
      notes.push(...(await (await import('./brief.ts')).openingNotes(recorded, seen)));
    }
    notes.push(...(await offerLessons(recorded, seen)));
    if (refusable) notes.push(...(await (await import('./offer.ts')).refuseRetry(recorded, seen)));
    return notes;
  },
};
