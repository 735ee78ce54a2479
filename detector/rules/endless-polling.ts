import { MINUTE } from '../../config/index.ts';
import { unchangedTries } from './history.ts';
import type { Rule } from './rule.ts';

/** Waiting is often right, so it takes both many tries and much time, or very many tries, to call it a loop. */
export const endlessPolling: Rule = ({ latest, earlier, settings }) => {
  const tries = unchangedTries(earlier, latest);
  const polls = [...tries.slice(tries.findLastIndex(({ failure }) => failure !== latest.failure) + 1), latest];
  const { attempts, minutes, maxAttempts } = settings.polling;
  const hasWaitedLong = latest.at - (polls[0] ?? latest).at >= minutes * MINUTE;
  return latest.failure && polls.length >= (hasWaitedLong ? attempts : maxAttempts) ? polls : undefined;
};
