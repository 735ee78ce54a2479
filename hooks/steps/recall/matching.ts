import { type CatalogEntry, failureOf, matchLessons, openCatalog } from '../../../lessons/recall/index.ts';
import { isMutedCall } from '../../mutes.ts';
import type { Note, Observed, RecordedEvent } from '../../step.ts';
import { findSame, openRecallState, type RecallState } from './state.ts';
import { hasFailed } from './suspect.ts';

/** The lessons for this event's failures, and those that an earlier event had no way to deliver. */
export async function offerLessons(recorded: RecordedEvent, seen: RecallState): Promise<Note[]> {
  const failures = recorded.observed.filter((one) => hasFailed(one) && !isMutedCall(recorded.mutes(), one.call));
  const owed = recorded.reachesModel ? seen.recalled.filter(({ delivery }) => delivery === 'owed') : [];
  if (failures.length + owed.length === 0) return [];
  const { entries, waiting } = await openCatalog(recorded, owed.length > 0 ? undefined : failures.map(failureOf));
  const lost = owed.filter((one) => !findSame(entries, one) || recorded.mutes().lessons.includes(one.name));
  if (lost.length > 0) {
    openRecallState(recorded.sessionFolder).update((state) => {
      state.recalled = state.recalled.filter((one) => !findSame(lost, one));
    });
  }
  const candidates = [
    ...failures.flatMap((failure) => matching(entries, failure).map((entry) => ({ entry, failure }))),
    ...entries.filter((entry) => findSame(owed, entry)).map((entry) => ({ entry })),
  ];
  // Most failures match no lesson, and never load what it takes to word one.
  if (candidates.length > 0) return (await import('./offer.ts')).offer(recorded, candidates);
  if (waiting.length === 0 || failures.length === 0) return [];
  return (await import('./untrusted.ts')).untrustedNotices(recorded, failures.map(failureOf));
}

/** Muted lessons count: the failure is still a known one. */
export async function hasMatchingLesson(recorded: RecordedEvent, failure: Observed): Promise<boolean> {
  return matching((await openCatalog(recorded, [failureOf(failure)])).entries, failure).length > 0;
}

function matching(entries: readonly CatalogEntry[], observed: Observed): CatalogEntry[] {
  // A command alone cannot show that a suspect call has failed.
  return matchLessons(entries, failureOf(observed)).filter(
    ({ when }) => observed.attempt.outcome === 'failed' || (when !== 'always' && when.errors.length > 0),
  );
}
