import { MINUTE } from '../../config/index.ts';
import { isSameAction } from '../signature.ts';
import { atLeast, type Rule } from './rule.ts';

/** Without an exit code, words of error may be harmless. Rerunning for the same words shows that they are not. */
export const unconfirmedRepeat: Rule = ({ latest, earlier, settings }) => {
  if (latest.outcome !== 'unknown' || !latest.failure) return undefined;
  const { repeats, withinCalls, withinMinutes } = settings.unconfirmed;
  const recent = [...earlier, latest].slice(-withinCalls).filter(({ at }) => latest.at - at <= withinMinutes * MINUTE);
  return atLeast(
    repeats,
    recent.filter((attempt) => isSameAction(attempt, latest) && attempt.failure === latest.failure),
  );
};
