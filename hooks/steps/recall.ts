import { openRecallState } from '../recall/state.ts';
import { isSuspect } from '../recall/suspect.ts';
import type { Step } from '../step.ts';

export const recall: Step = async (moment) => {
  const { event, observed, refusable, sessionFolder } = moment;
  const seen = openRecallState(sessionFolder).read();
  const hasFailure = observed.some((one) => one.attempt.outcome === 'failed' || isSuspect(one));
  const hasHistory = seen.recalled.length + seen.briefed.length > 0 || seen.isBriefOwed;
  if (!hasFailure && !hasHistory && event.type !== 'start') return [];

  const { openingNotes, offerLessons, refuseRetry, trackOutcomes } = await import('../recall/index.ts');
  for (const one of observed) await trackOutcomes(moment, seen, one);
  return [
    ...(await openingNotes(moment, seen)),
    ...(await offerLessons(moment, seen)),
    ...(refusable ? await refuseRetry(moment, seen) : []),
  ];
};
