// Rules about a call that is sent again with nothing changed.

import { MINUTE } from '../../config/index.ts';
import type { Attempt } from '../attempt.ts';
import { isSameAction } from '../signature.ts';
import { unchangedTries } from './history.ts';
import { likeness } from './likeness.ts';
import { atLeast, type Rule } from './rule.ts';

/** Nothing has changed, so nothing else could have come of it. */
export const blindRepeat: Rule = ({ latest, earlier, settings }) => {
  const tries = unchangedTries(earlier, latest).filter(({ view }) => view === latest.view);
  return latest.outcome === 'failed' ? atLeast(settings.blindRepeats, failingAlike(tries, latest)) : undefined;
};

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

/** The agent's picture of the file is stale, and guessing at its text will not mend that. */
export const rejectedEdits: Rule = ({ latest, earlier, settings }) => {
  if (latest.kind === 'shell' || latest.outcome !== 'failed') return undefined;
  for (const { file } of latest.edits ?? []) {
    const onFile = earlier.filter(
      ({ kind, edits, outcome }) =>
        kind !== 'shell' && outcome !== 'skipped' && edits?.some((edit) => edit.file === file),
    );
    const rejected = onFile.slice(onFile.findLastIndex(({ outcome }) => outcome !== 'failed') + 1);
    const loop = atLeast(settings.rejectedEdits, [...rejected, latest]);
    if (loop) return loop;
  }
  return undefined;
};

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

/** Waiting is often right, so it takes both many tries and much time, or very many tries, to call it a loop. */
export const endlessPolling: Rule = ({ latest, earlier, settings }) => {
  const polls = failingAlike(unchangedTries(earlier, latest), latest);
  const { attempts, minutes, maxAttempts } = settings.polling;
  const hasWaitedLong = latest.at - (polls[0] ?? latest).at >= minutes * MINUTE;
  return latest.failure && polls.length >= (hasWaitedLong ? attempts : maxAttempts) ? polls : undefined;
};

/** The latest tries that failed as this one did. With nothing changed, details that differ are noise. */
function failingAlike(tries: Attempt[], latest: Attempt): Attempt[] {
  const differs = (one: Attempt): boolean =>
    one.failure !== latest.failure && (one.symptoms?.isOpaque === true || likeness(one, latest).core < 1);
  return [...tries.slice(tries.findLastIndex(differs) + 1), latest];
}
