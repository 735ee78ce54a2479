import { unchangedTries } from './history.ts';
import { atLeast, type Rule } from './rule.ts';

/** Each run costs as much as the first and prints the same. Only the part that is read differs. */
export const refiltering: Rule = ({ latest, earlier, settings }) => {
  if (latest.kind !== 'shell' || latest.effect === 'look' || !(latest.failure || latest.isUnproven)) return undefined;
  // A run that prints nothing has had its output saved, which is the advice.
  if (latest.symptoms?.isSilent) return undefined;
  const runs = [...unchangedTries(earlier, latest), latest];
  const isRefiltered = runs.some(({ view }) => view !== latest.view);
  const hasFailed = runs.some(({ outcome }) => outcome === 'failed');
  return isRefiltered && hasFailed ? atLeast(settings.refilterRuns, runs) : undefined;
};
