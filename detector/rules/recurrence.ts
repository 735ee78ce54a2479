// Rules about one failure that outlasts whatever is tried against it.

import type { Attempt } from '../attempt.ts';
import { isSameTask } from '../signature.ts';
import { attemptsOf, type Comparison, isEnough, sightings } from './evidence.ts';
import { isChangedBetween } from './history.ts';
import { EQUAL, isNothingNew, SAME, UNLIKE } from './likeness.ts';
import type { Rule } from './rule.ts';

const MAX_CALLS_BETWEEN_GUESSES = 2;

/**
 * One fix that misses is debugging. When a second leaves the failure as it was, the diagnosis is wrong.
 * A failure that only partly stays counts for less, and one with a new error in it is never a stall.
 */
export const stall: Rule = (input) => {
  const { latest, earlier, settings } = input;
  const seen = sightings(input);
  const runs = seen
    .slice(0, -1)
    .filter(({ attempt, core }) => isSameTask(attempt, latest) || (latest.check && core >= SAME));
  if (runs.length === 0 || !isNothingNew(attemptsOf(runs), latest)) return undefined;
  const all = [...earlier, latest];
  const places = seen.map(({ attempt }) => all.indexOf(attempt));
  const stretches = places.slice(1).map((end, at) => all.slice(places[at], end + 1));
  // With a message from the user before each sighting, the agent has never tried again of its own accord.
  if (stretches.every((stretch) => stretch.slice(0, -1).some(({ precedesMessage }) => precedesMessage)))
    return undefined;
  // Sightings with no change between them are one try.
  const tries = seen.filter((_, at) => stretches[at] === undefined || isChangedBetween(stretches[at]));
  return isEnough(settings.stallAttempts, tries) ? attemptsOf(seen) : undefined;
};

/** An error that survives rewording, or a change of tool, lies in the surroundings and not in the call. */
export const sameError: Rule = (input) => {
  const { latest, settings } = input;
  const seen = sightings(input).filter(({ attempt, core }) => core >= SAME && attempt.effect !== 'wait');
  const attempts = attemptsOf(seen);
  if (attempts.at(-1) !== latest || attempts.every(({ action }) => action === latest.action)) return undefined;
  // From the suite to a file to one test is how a failure is studied.
  const { tests, passed } = latest.symptoms ?? {};
  const isNarrowing = tests && attempts.some(({ symptoms }) => symptoms?.passed !== passed);
  return isEnough(settings.sameErrorAttempts + (isNarrowing ? 1 : 0), seen) ? attempts : undefined;
};

/** One name after another that is not there: a file, an address, a program. */
export const guessing: Rule = ({ latest, earlier, settings }) => {
  const all = [...earlier, latest].filter(({ kind, foundNothing }) => kind !== 'other' || foundNothing);
  const isBreak = (_: Attempt, at: number): boolean =>
    !all.slice(at, at + MAX_CALLS_BETWEEN_GUESSES + 1).some(({ foundNothing }) => foundNothing);
  const stretch = all.slice(all.findLastIndex(isBreak) + 1);
  const guesses = stretch.filter(({ foundNothing }) => foundNothing);
  const names = new Set(guesses.map(({ action }) => action));
  // Looking for a few files that may exist, or looking around between tries, is a fair search.
  const isSearch = stretch.slice(-names.size).some(({ effect, foundNothing }) => effect === 'look' || !foundNothing);
  return latest.foundNothing && names.size >= settings.sameErrorAttempts + (isSearch ? 1 : 0) ? guesses : undefined;
};

/** Work of one kind that is too slow, or one program that waits at its prompt however it is started. */
export const timeouts: Rule = (input) => {
  const { timeout, errors } = input.latest.symptoms ?? {};
  if (!timeout) return undefined;
  const compare: Comparison = ({ symptoms }) => {
    const isAlike = symptoms?.timeout === timeout || symptoms?.errors?.some((part) => errors?.includes(part));
    return symptoms?.timeout && isAlike ? EQUAL : UNLIKE;
  };
  const killed = sightings(input, compare);
  return isEnough(input.settings.timeouts, killed) ? attemptsOf(killed) : undefined;
};
