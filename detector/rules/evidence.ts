import type { Attempt } from '../attempt.ts';
import { isSameTask } from '../signature.ts';
import { experiments, hasPassed, isFailedRun } from './history.ts';
import { hasProgressed, type Likeness, likeness, RELATED } from './likeness.ts';
import type { RuleInput } from './rule.ts';

/** The share of `maxCallsBetween` or `maxFilesBetween` up to which a gap costs nothing. */
const FRESH = 0.75;
/** In sightings: what the evidence may fall short by, since a failure seldom comes back to the letter. */
const SLACK = 0.3;

/** An attempt that met the latest one's failure. Its `score` has faded with the work done since. */
export interface Sighting extends Likeness {
  attempt: Attempt;
}

export type Comparison = typeof likeness;

/**
 * The evidence for the latest attempt's failure, oldest first and ending with it. It reaches back to where that
 * failure last passed or shrank, or has faded. Other commands may pass or fail in between.
 */
export function sightings({ latest, earlier, settings }: RuleInput, compare: Comparison = likeness): Sighting[] {
  const intended = experiments([...earlier, latest]);
  if (!isFailedRun(latest) || intended.has(latest)) return [];
  const routine = new Set(earlier.flatMap((attempt) => attempt.routine ?? []));
  const found: Sighting[] = [{ attempt: latest, core: 1, score: 1 }];
  let gap: Attempt[] = [];
  let freshness = 1;
  for (const attempt of earlier.toReversed()) {
    const isOver = (later: Attempt): boolean =>
      hasPassed(attempt) ? isSameTask(attempt, later) : hasProgressed(attempt, later);
    if (found.some((sighting) => isOver(sighting.attempt))) break;
    const alike = isFailedRun(attempt) && compare(attempt, latest, routine);
    if (!alike || alike.core < RELATED) {
      gap.unshift(attempt);
      continue;
    }
    freshness *= freshnessAfter(attempt, gap, settings);
    const hasPassedSince = gap.some((other) => hasPassed(other) && isSameTask(other, attempt));
    if (freshness === 0 || hasPassedSince || intended.has(attempt)) break;
    found.unshift({ attempt, core: alike.core, score: alike.score * freshness });
    gap = [];
  }
  return found;
}

/** From 1 to 0, as the work between two sightings grows: the agent had turned to other things. */
function freshnessAfter(sighting: Attempt, gap: Attempt[], settings: RuleInput['settings']): number {
  // Work that is committed just after a check has failed was not about that failure.
  const next = gap.find(({ commits, edits }) => commits ?? edits);
  if (sighting.check && next?.commits && next.outcome === 'ok') return 0;
  const calls = gap.filter(({ kind }) => kind !== 'other').length;
  const files = new Set(gap.flatMap(({ edits = [] }) => edits.map(({ file }) => file))).size;
  const spent = Math.max(calls / (settings.maxCallsBetween + 1), files / (settings.maxFilesBetween + 1));
  return Math.max(0, Math.min(1, (1 - spent) / (1 - FRESH)));
}

/** Whether the evidence adds up to so many whole sightings. */
export function isEnough(count: number, seen: Sighting[]): boolean {
  return seen.reduce((sum, { score }) => sum + score, 0) >= count - SLACK;
}

export function attemptsOf(seen: Sighting[]): Attempt[] {
  return seen.map(({ attempt }) => attempt);
}
