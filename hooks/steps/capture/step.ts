import { statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Attempt } from '../../../detector/index.ts';
import { hasJournal, waitingProposals } from '../../../gate/index.ts';
import { noteUnread, openUnread, unreadSessions } from '../../../lessons/capture/index.ts';
import type { Note, RecordedEvent, Step } from '../../step.ts';
import { pendingNote } from './notes.ts';

/** Notes which sessions met a failure. Learning from them waits for a pause, since transcripts lag the hooks. */
export const capture: Step = {
  maySpeakOnCall: () => false,
  async run(recorded) {
    const { event, config, observed, window } = recorded;
    const isOn = config.capture !== 'off';
    const isPause = event.type === 'stop' || event.type === 'end';
    // A failure of an earlier turn may have been got past in this one.
    const attempts = isPause ? window.attempts : observed.map(({ attempt }) => attempt);
    if (isOn && attempts.some(mayHaveFailed)) noteSession(recorded, isPause);

    const isRootStart = event.type === 'start' && !event.subagent;
    if (!isRootStart && !isPause) return [];
    const hasUnread = isOn && unreadSessions(recorded).length > 0;
    const drafts: Note[] = hasUnread ? await (await import('./catch-up.ts')).catchUp(recorded, recorded) : [];
    return isRootStart ? [...drafts, ...(await onSessionStart(recorded))] : drafts;
  },
};

function mayHaveFailed({ kind, outcome, isUnproven, failure }: Attempt): boolean {
  return kind === 'shell' && (outcome === 'failed' || isUnproven === true || failure !== undefined);
}

function noteSession(recorded: RecordedEvent, isPause: boolean): void {
  const { agent, event, now, sessionFolder, window } = recorded;
  const session = basename(sessionFolder);
  const known = openUnread(recorded)
    .read()
    .sessions.find((one) => one.session === session);
  const transcript = event.transcript ?? known?.transcript;
  const until = window.attempts.findLast(({ kind }) => kind === 'shell')?.id;
  // Until the pause, one note is enough.
  if (!agent.transcripts || !transcript || !until || (!isPause && known?.reads === 0)) return;
  const from = statSync(transcript, { throwIfNoEntry: false })?.size ?? 0;
  noteUnread(recorded, [{ session, transcript, from, until, at: now }]);
}

/** Mends an interrupted apply, and says how many proposals wait. */
async function onSessionStart(recorded: RecordedEvent): Promise<Note[]> {
  if (hasJournal(recorded.home)) (await import('../../../gate/lazy.ts')).recoverInterrupted(recorded.home);
  const count = waitingProposals(recorded).length;
  return count > 0 ? [pendingNote(count)] : [];
}
