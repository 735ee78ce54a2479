import { unchangedTries } from './history.ts';
import { atLeast, type Rule } from './rule.ts';

/** Nothing has changed, so nothing else could have come of it. */
export const blindRepeat: Rule = ({ latest, earlier, settings }) => {
  if (latest.outcome !== 'failed') return undefined;
  const tries = unchangedTries(earlier, latest).filter(({ view }) => view === latest.view);
  const repeats = tries.slice(tries.findLastIndex(({ failure }) => failure !== latest.failure) + 1);
  return atLeast(settings.blindRepeats, [...repeats, latest]);
};
