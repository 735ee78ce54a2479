import { basename } from 'node:path';
import { DAY, type Workspace } from '../../../config/index.ts';
import { hasJournal, waitingProposals } from '../../../gate/index.ts';
import {
  isMetElsewhere,
  openUndrafted,
  type Story,
  sessionsMet,
  type Undrafted,
} from '../../../lessons/capture/index.ts';
import { openCatalog } from '../../../lessons/recall/index.ts';
import { logError, openDigester } from '../../../store/index.ts';
import type { Note, RecordedEvent } from '../../step.ts';
import { reviewBeforeProposing, wasJudgedNovel } from '../review/before-proposing.ts';
import { draftNotes, pendingNote } from './notes.ts';

const MAX_TRIES = 10;

/**
 * Drafts the recoveries that have earned a proposal. One whose transcript lags is kept for the next pause.
 * Outside a hook there is no event, and so no reviewer.
 */
export async function draftWaiting(workspace: Workspace, recorded: RecordedEvent | undefined): Promise<Note[]> {
  const notes: Note[] = [];
  const undrafted = openUndrafted(workspace);
  for (const stored of undrafted.read().recoveries) {
    const isOwn = recorded && stored.session === basename(recorded.sessionFolder);
    const recovery = { ...stored, transcript: (isOwn && recorded.event.transcript) || stored.transcript };
    const given = await draftOne(workspace, recovery, recorded).catch((error) =>
      logError(workspace.home, 'capture', error),
    );
    notes.push(...(given ?? []));
    const isKept =
      !given && recovery.tries < MAX_TRIES && workspace.now - recovery.at < workspace.config.sessions.idleDays * DAY;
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
async function draftOne(
  workspace: Workspace,
  recovery: Undrafted,
  recorded: RecordedEvent | undefined,
): Promise<Note[] | undefined> {
  const { obstacle, at } = recovery;
  const { afterFailures, afterSessions } = workspace.config.proposals;
  const sessions = sessionsMet(workspace, obstacle);
  const everywhere = isMetElsewhere(workspace, obstacle);
  const isEarned = recovery.failures.length >= afterFailures || sessions + Number(everywhere) >= afterSessions;
  if (!isEarned && !wasJudgedNovel(workspace, recovery.failures)) return [];

  const digest = openDigester(workspace.home);
  const { readStoryCalls, changesFolder, draftLesson, submitDraft } = await import('../../../lessons/capture/lazy.ts');
  const calls = await readStoryCalls(recovery, digest);
  // A draft is compared with every lesson, for which a hook has time only once they are indexed.
  if (!calls || (recorded && !(await openCatalog(recorded)).isWhole)) return undefined;
  // Where a command has to run is a fact about one repository, however many others have had the same error.
  const isLocal = calls.failures.every(({ call }) => changesFolder(call, calls.proof.call));
  const story: Story = { ...calls, obstacle, sessions, everywhere: everywhere && !isLocal, at };
  const list = draftLesson(workspace, story);
  if (!list || (recorded && (await reviewBeforeProposing(recorded, { list, story })))) return [];
  return draftNotes(list, submitDraft(workspace, list));
}

/** At a session's start: mends an interrupted apply, and says how many proposals wait. */
export async function onSessionStart(recorded: RecordedEvent): Promise<Note[]> {
  if (hasJournal(recorded.home)) (await import('../../../gate/lazy.ts')).recoverInterrupted(recorded.home);
  const count = waitingProposals(recorded).length;
  return count > 0 ? [pendingNote(count)] : [];
}
