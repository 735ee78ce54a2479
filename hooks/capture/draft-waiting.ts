import { basename } from 'node:path';
import { DAY } from '../../config/durations.ts';
import { isMetElsewhere, sessionsMet } from '../../lessons/capture/ledger.ts';
import type { Story } from '../../lessons/capture/story.ts';
import { openUndrafted, type Undrafted } from '../../lessons/capture/undrafted.ts';
import { logError } from '../../store/error-log.ts';
import { draftNotes } from '../notes/capture.ts';
import { reviewBeforeProposing, wasJudgedNovel } from '../review/before-proposing.ts';
import type { Moment, Note } from '../step.ts';

const MAX_TRIES = 10;

/** Drafts the recoveries that have earned a proposal. One whose transcript lags is kept for the next pause. */
export async function draftWaiting(moment: Moment): Promise<Note[]> {
  const notes: Note[] = [];
  const undrafted = openUndrafted(moment);
  for (const stored of undrafted.read().recoveries) {
    const isOwn = stored.session === basename(moment.sessionFolder);
    const recovery = { ...stored, transcript: (isOwn && moment.event.transcript) || stored.transcript };
    const given = await draftOne(moment, recovery).catch((error) => logError(moment.home, 'capture', error));
    notes.push(...(given ?? []));
    const isKept =
      !given && recovery.tries < MAX_TRIES && moment.now - recovery.at < moment.config.sessions.idleDays * DAY;
    undrafted.update((data) => {
      data.recoveries = data.recoveries.flatMap((other) => {
        if (other.proof !== recovery.proof || other.obstacle !== recovery.obstacle) return other;
        return isKept ? { ...recovery, tries: recovery.tries + 1 } : [];
      });
    });
  }
  return notes;
}

/** Undefined when it should be tried again. */
async function draftOne(moment: Moment, recovery: Undrafted): Promise<Note[] | undefined> {
  const { obstacle, at } = recovery;
  const { afterFailures, afterSessions } = moment.config.proposals;
  const sessions = sessionsMet(moment, obstacle);
  const everywhere = isMetElsewhere(moment, obstacle);
  const isEarned = recovery.failures.length >= afterFailures || sessions + Number(everywhere) >= afterSessions;
  if (!isEarned && !wasJudgedNovel(moment, recovery.failures)) return [];

  const calls = await (await import('../../lessons/capture/read-story.ts')).readStoryCalls(recovery, moment.digest);
  if (!calls) return undefined;
  const story: Story = { ...calls, obstacle, sessions, everywhere, at };
  const list = (await import('../../lessons/capture/draft.ts')).draftLesson(moment, story);
  if (!list || (await reviewBeforeProposing(moment, { list, story }))) return [];
  return draftNotes(list, (await import('../../lessons/capture/submit.ts')).submitDraft(moment, list));
}
