import type { Attempt } from '../attempt.ts';
import { isSameTask } from '../signature.ts';
import { rounds } from './history.ts';
import { isSameFailure, isSameTrouble } from './likeness.ts';
import type { Rule } from './rule.ts';
import { sightings, sinceProgress } from './sightings.ts';

/**
 * One fix that misses is debugging. When a second leaves the failure as it was, the diagnosis is wrong.
 * What has outlived one fix more while its details shifted counts too, but only once a whole failure comes back.
 */
export const stall: Rule = (input) => {
  const { latest, earlier, settings } = input;
  const lasting = (seen: Attempt[], count: number): Attempt[] | undefined => {
    const repeats = sinceProgress(seen).filter((one) => one !== latest && isSameFailure(one, latest));
    const isRerun = repeats.some((one) => latest.check ?? isSameTask(one, latest));
    const all = [...earlier, latest];
    return isRerun && rounds(seen, all) >= count && !isOncePerRequest(seen, all) ? seen : undefined;
  };
  return (
    lasting(sinceProgress(sightings(input)), settings.stallAttempts) ??
    lasting(sightings(input, isSameTrouble), settings.stallAttempts + 1)
  );
};

/** With a message from the user before each sighting, the agent has never tried again of its own accord. */
function isOncePerRequest(seen: Attempt[], all: Attempt[]): boolean {
  const places = seen.map((one) => all.indexOf(one));
  return places.slice(1).every((end, at) => all.slice(places[at], end).some(({ precedesMessage }) => precedesMessage));
}
