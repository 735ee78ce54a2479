import { sessionsOf } from '../../../detector/index.ts';
import { proposedLessons, readLatest, triggerFor } from '../../../lessons/capture/index.ts';
import { listLessons } from '../../../lessons/file/index.ts';
import { failureOf, matchLessons } from '../../../lessons/recall/index.ts';
import { excerptOf, markAsked, type Recurring, reserveCall, unmarkAsked } from '../../../reviewer/index.ts';
import { loadIgnoreCheck } from '../../ignore.ts';
import { isMutedCall } from '../../mutes.ts';
import type { RecordedEvent } from '../../step.ts';
import { tryWorker } from './begin.ts';

/** Has the model asked, once, for the rule behind a failure that only edits get past. */
export async function askForConvention(recorded: RecordedEvent, { cause, lines, sightings }: Recurring): Promise<void> {
  // Marked first, so that one which cannot be asked about is not read again at every pause.
  if (!markAsked(recorded, lines)) return;
  const { digest } = recorded;
  const isIgnored = await loadIgnoreCheck(recorded);
  const shown = (await readLatest(cause, sightings, digest)).filter(
    ({ failure: { call } }) => !isIgnored(call) && !isMutedCall(recorded.mutes(), call),
  );
  const when = triggerFor(shown);
  // A trigger with commands alone matches every failure of its program, and so covers none.
  const lessons = [...listLessons(recorded).lessons, ...proposedLessons(recorded)].filter(
    (lesson) => lesson.when !== 'always' && lesson.when.errors.length > 0,
  );
  if (!when || shown.some(({ failure }) => matchLessons(lessons, failureOf(failure)).length > 0)) return;

  const ticket = reserveCall(recorded, recorded.rootSessionFolder, 'convention');
  const facts = {
    cause,
    lines,
    when,
    sessions: sessionsOf(sightings),
    failures: shown.slice(-recorded.config.reviewer.maxAttempts).map(({ failure }) => excerptOf(failure, digest)),
    transcripts: [...new Set(sightings.map(({ transcript }) => transcript))].slice(-shown.length),
  };
  if (!ticket || !(await tryWorker(recorded, { kind: 'convention', id: ticket.id, ...facts })))
    unmarkAsked(recorded, lines);
}
