import { basename } from 'node:path';
import { DAY } from '../../config/durations.ts';
import type { Workspace } from '../../config/workspace.ts';
import { isMetElsewhere, sessionsMet } from '../../lessons/capture/ledger.ts';
import type { Story } from '../../lessons/capture/story.ts';
import { openUndrafted, type Undrafted } from '../../lessons/capture/undrafted.ts';
import { openCatalog } from '../../lessons/catalog.ts';
import { logError } from '../../store/error-log.ts';
import { openDigester } from '../../store/key.ts';
import { draftNotes } from '../notes/capture.ts';
import { reviewBeforeProposing, wasJudgedNovel } from '../review/before-proposing.ts';
import type { Moment, Note } from '../step.ts';

const MAX_TRIES = 10;

/**
 * Drafts the recoveries that have earned a proposal. One whose transcript lags is kept for the next pause.
 * Outside a hook there is no `moment`, and so no reviewer.
 */
export async function draftWaiting(workspace: Workspace, moment: Moment | undefined): Promise<Note[]> {
  const notes: Note[] = [];
  const undrafted = openUndrafted(workspace);
  for (const stored of undrafted.read().recoveries) {
    const isOwn = moment && stored.session === basename(moment.sessionFolder);
    const recovery = { ...stored, transcript: (isOwn && moment.event.transcript) || stored.transcript };
    const given = await draftOne(workspace, recovery, moment).catch((error) =>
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
  moment: Moment | undefined,
): Promise<Note[] | undefined> {
  const { obstacle, at } = recovery;
  const { afterFailures, afterSessions } = workspace.config.proposals;
  const sessions = sessionsMet(workspace, obstacle);
  const everywhere = isMetElsewhere(workspace, obstacle);
  const isEarned = recovery.failures.length >= afterFailures || sessions + Number(everywhere) >= afterSessions;
  if (!isEarned && !wasJudgedNovel(workspace, recovery.failures)) return [];

  const digest = openDigester(workspace.home);
  const calls = await (await import('../../lessons/capture/read-story.ts')).readStoryCalls(recovery, digest);
  // A draft is compared with every lesson, for which a hook has time only once they are indexed.
  if (!calls || (moment && !(await openCatalog(moment)).isWhole)) return undefined;
  const { changesFolder } = await import('../../lessons/capture/substitution.ts');
  // Where a command has to run is a fact about one repository, however many others have had the same error.
  const isLocal = calls.failures.every(({ call }) => changesFolder(call, calls.proof.call));
  const story: Story = { ...calls, obstacle, sessions, everywhere: everywhere && !isLocal, at };
  const list = (await import('../../lessons/capture/draft.ts')).draftLesson(workspace, story);
  if (!list || (moment && (await reviewBeforeProposing(moment, { list, story })))) return [];
  return draftNotes(list, (await import('../../lessons/capture/submit.ts')).submitDraft(workspace, list));
}
