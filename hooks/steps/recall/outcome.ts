import type { LessonRef } from '../../../lessons/file/index.ts';
import { type CatalogEntry, loadEntry, matchLessons, openCatalog, recordUse } from '../../../lessons/recall/index.ts';
import type { Observed, RecordedEvent } from '../../step.ts';
import { type CallTraits, follows, hasFixKeywords, traitsOf } from './call-traits.ts';
import { findSame, openRecallState, type Recalled, type RecallState } from './state.ts';
import { isSuspect } from './suspect.ts';

/** The shell's codes for a program that is missing or cannot be run. */
const CANNOT_RUN = [126, 127];

type Event = 'used' | 'helped' | 'failed';

/** Records which of the lessons given so far a call follows, and whether the action then works. */
export async function trackOutcomes(recorded: RecordedEvent, seen: RecallState, observed: Observed): Promise<void> {
  const { outcome } = observed.attempt;
  const isOpen =
    seen.recalled.some((one) => isWatched(one, recorded)) || seen.briefed.some(({ cues }) => cues.length > 0);
  if (!isOpen || outcome === 'skipped') return;
  const traits = traitsOf(observed.call, recorded.digest);
  const entries = outcome === 'failed' || isSuspect(observed) ? (await openCatalog(recorded)).entries : [];
  const advanceAll = (state: RecallState): [LessonRef, Event][] => [
    ...followBrief(state, observed, traits),
    ...state.recalled
      .filter((one) => isWatched(one, recorded))
      .flatMap((one) =>
        advance(one, observed, traits, findSame(entries, one)).map((event): [LessonRef, Event] => [one, event]),
      ),
  ];
  // Tried on a copy first: most calls change nothing, and need not take the lock.
  const copy = structuredClone(seen);
  if (advanceAll(copy).length === 0 && JSON.stringify(copy) === JSON.stringify(seen)) return;

  for (const [lesson, event] of openRecallState(recorded.sessionFolder).update(advanceAll)) {
    const entry = event === 'failed' ? findSame(entries, lesson) : undefined;
    const fix = entry && loadEntry(entry)?.fix;
    recordUse(
      recorded,
      { ...lesson, fix },
      event === 'used' ? undefined : event,
      recorded.digest(recorded.event.session),
    );
  }
}

function isWatched({ watch, delivery }: Recalled, { callCount, config }: RecordedEvent): boolean {
  return watch !== undefined && delivery !== 'owed' && callCount - watch.since <= config.recall.outcomeCalls;
}

function followBrief(state: RecallState, { attempt }: Observed, traits: CallTraits): [LessonRef, Event][] {
  const followed = state.briefed.filter((one) => attempt.outcome !== 'failed' && hasFixKeywords(one, traits));
  for (const one of followed) one.cues = [];
  // One that has since come with a failure is counted there.
  return followed.filter((one) => !findSame(state.recalled, one)).map((one) => [one, 'used']);
}

function advance(recalled: Recalled, observed: Observed, traits: CallTraits, entry: CatalogEntry | undefined): Event[] {
  const { watch } = recalled;
  if (!watch) return [];
  const { attempt, result } = observed;
  const isFix = follows(recalled, observed, traits);
  const isRetry =
    attempt.action === watch.action ||
    (traits.job !== undefined && (traits.job === watch.job || (isFix && traits.purpose === watch.purpose)));
  // There is an entry only for a call that failed or is suspect.
  const outcome = showsItsError(entry, result.output) ? 'failed' : attempt.outcome;
  const events: Event[] = [];
  if (isFix && watch.stage !== 'followed') {
    watch.stage = 'followed';
    events.push('used');
  }
  if (watch.stage !== 'followed') {
    // It works without the fix: a passing outage, for which the lesson gets no credit.
    if (attempt.action === watch.action && outcome === 'ok') recalled.watch = undefined;
    return events;
  }

  if (outcome === 'failed') {
    const isBack = isRetry && (attempt.failure === watch.failure || showsItsError(entry, result.output));
    if (isBack || (isFix && CANNOT_RUN.includes(result.exitCode ?? 0))) {
      watch.stage = 'tried';
      return [...events, 'failed'];
    }
  }
  if (!isRetry) return events;
  // A different failure, or an unknown outcome, says nothing for or against the lesson.
  recalled.watch = undefined;
  return outcome === 'ok' ? [...events, 'helped'] : events;
}

function showsItsError(entry: CatalogEntry | undefined, output: string): boolean {
  if (!entry || entry.when === 'always') return false;
  return matchLessons([{ when: { commands: [], errors: entry.when.errors } }], { output }).length > 0;
}
