import { offerLessons } from '../recall/matching.ts';
import { openRecallState } from '../recall/state.ts';
import type { Note, Step } from '../step.ts';

/** What an everyday event does not need is loaded only when it may have something to do. */
export const recall: Step = async (moment) => {
  const { event, observed, refusable, sessionFolder, reachesModel } = moment;
  const seen = openRecallState(sessionFolder).read();
  const notes: Note[] = [];
  if (seen.recalled.length + seen.briefed.length > 0) {
    for (const one of observed) await (await import('../recall/outcome.ts')).trackOutcomes(moment, seen, one);
  }
  if (event.type === 'start' || (seen.isBriefOwed && reachesModel)) {
    notes.push(...(await (await import('../recall/brief.ts')).openingNotes(moment, seen)));
  }
  notes.push(...(await offerLessons(moment, seen)));
  if (refusable) notes.push(...(await (await import('../recall/offer.ts')).refuseRetry(moment, seen)));
  return notes;
};
