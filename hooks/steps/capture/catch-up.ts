import { statSync } from 'node:fs';
import { isExported } from '../../../agents/index.ts';
import type { Workspace } from '../../../config/index.ts';
import type { Obstacle } from '../../../detector/index.ts';
import {
  countRead,
  type Located,
  learn,
  markRead,
  readEvidence,
  unreadSessions,
} from '../../../lessons/capture/index.ts';
import { openCatalog } from '../../../lessons/recall/index.ts';
import { openDigester } from '../../../store/index.ts';
import { loadIgnoreCheck } from '../../ignore.ts';
import { isMutedCall, openMutes } from '../../mutes.ts';
import type { Note, RecordedEvent } from '../../step.ts';
import { reviewBeforeProposing, wasJudgedNovel } from '../review/before-proposing.ts';
import { draftNotes } from './notes.ts';

const MEGABYTE = 1024 * 1024;
/** Read before a session's first unread failure: the call itself, and what was edited and printed before it. */
const BYTES_BEFORE = MEGABYTE;
/** Of one transcript, and of all that one hook reads. What is left waits for the next pause. */
const MAX_TAIL_BYTES = 16 * MEGABYTE;

/**
 * Learns from the transcripts of the sessions that met a failure, and proposes the lessons that this has earned.
 * Outside a hook there is no event, and so no reviewer.
 */
export async function catchUp(workspace: Workspace, recorded: RecordedEvent | undefined): Promise<Note[]> {
  // A draft is compared with every lesson, for which a hook has time only once they are indexed.
  if (recorded && !(await openCatalog(recorded)).isWhole) return [];
  const isIgnored = await loadIgnoreCheck(workspace);
  const mutes = openMutes(workspace).read();
  const digest = openDigester(workspace.home);
  const notes: Note[] = [];
  let bytesLeft = recorded ? MAX_TAIL_BYTES : Number.POSITIVE_INFINITY;
  for (const unread of unreadSessions(workspace).toReversed()) {
    if (bytesLeft <= 0) break;
    const size = statSync(unread.transcript, { throwIfNoEntry: false })?.size ?? 0;
    // Counted first, so that a transcript which cannot be read is given up in the end.
    countRead(workspace, unread, size);
    const isExport = isExported(unread.transcript);
    if (size === unread.readBytes && !isExport) continue;
    const stretch = {
      file: unread.transcript,
      tailBytes: Math.min(Math.max(size - unread.from, 0) + BYTES_BEFORE, MAX_TAIL_BYTES),
    };
    // A hook has time for one export.
    bytesLeft -= isExport ? MAX_TAIL_BYTES : Math.min(stretch.tailBytes, size);
    const { calls, ...evidence } = await readEvidence(
      workspace,
      stretch,
      (call) => !isIgnored(call) && !isMutedCall(mutes, call),
    );
    const { touched } = learn(workspace, evidence);
    if (touched.length > 0) notes.push(...(await propose(workspace, touched, recorded)));
    if (calls.some(({ call }) => digest(call.id) === unread.until)) markRead(workspace, unread, size);
  }
  return notes;
}

async function propose(
  workspace: Workspace,
  obstacles: Obstacle<Located>[],
  recorded: RecordedEvent | undefined,
): Promise<Note[]> {
  const { draftLessons, submitDraft, TESTED_BYTES } = await import('../../../lessons/capture/lazy.ts');
  const isEarned = ([{ voters }]: Obstacle<Located>): boolean =>
    voters.some(
      ({ failures, first, calls }) =>
        failures >= workspace.config.proposals.afterFailures ||
        wasJudgedNovel(
          workspace,
          [first, ...calls].map(({ id }) => id),
        ),
    );
  const testedBytes = recorded ? TESTED_BYTES.hook : TESTED_BYTES.command;
  const notes: Note[] = [];
  for await (const draft of draftLessons(workspace, obstacles, { origin: 'capture', isEarned, testedBytes })) {
    if (recorded && (await reviewBeforeProposing(recorded, draft))) continue;
    const submitted = submitDraft(workspace, draft.list);
    // A better version of a waiting draft is no news.
    if (!draft.isRevision || submitted.outcome === 'saved') notes.push(...draftNotes(draft.list, submitted));
  }
  return notes;
}
