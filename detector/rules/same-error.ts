import type { Attempt } from '../attempt.ts';
import { atLeast, type Rule } from './rule.ts';
import { sightings, sinceProgress } from './sightings.ts';

/** An error that survives rewording, or a change of tool, lies in the surroundings and not in the call. */
export const sameError: Rule = (input) => {
  const { latest, settings } = input;
  const seen = sinceProgress(sightings(input)).filter(({ effect }) => effect !== 'wait');
  if (seen.at(-1) !== latest || seen.every(({ action }) => action === latest.action)) return undefined;
  return atLeast(settings.sameErrorAttempts + (isNarrowing(seen, latest) ? 1 : 0), seen);
};

/** From the suite to a file to one test is how a failure is studied. */
function isNarrowing(seen: Attempt[], { failure, symptoms }: Attempt): boolean {
  return Boolean(symptoms?.tests) && !symptoms?.cause && seen.some((other) => other.failure !== failure);
}
