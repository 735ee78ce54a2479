import { waitingProposals } from '../../lessons/gate/inbox.ts';
import { hasJournal } from '../../lessons/gate/journal.ts';
import { pendingNote } from '../notes/capture.ts';
import type { Moment, Note } from '../step.ts';

/** At a session's start: mends an interrupted apply, and says how many proposals wait. */
export async function greet(moment: Moment): Promise<Note[]> {
  if (hasJournal(moment.home)) (await import('../../lessons/gate/transaction.ts')).recoverInterrupted(moment.home);
  const count = waitingProposals(moment).length;
  return count > 0 ? [pendingNote(count)] : [];
}
