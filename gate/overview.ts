import type { Workspace } from '../config/index.ts';
import { listLessons, type StoredLesson } from '../lessons/file/index.ts';
import { isDoubtful } from '../lessons/recall/index.ts';
import { type Proposal, waitingProposals } from './inbox.ts';

/** Everything in this project that waits for the user. */
export interface Overview {
  proposals: Proposal[];
  /** Lessons that were followed and kept failing. */
  doubtful: StoredLesson[];
  /** Team lessons awaiting trust. */
  untrusted: StoredLesson[];
}

export function readOverview(workspace: Workspace): Overview {
  const { lessons, untrusted } = listLessons(workspace);
  const doubtful = lessons.filter((lesson) => isDoubtful(workspace, lesson));
  return { proposals: waitingProposals(workspace), doubtful, untrusted };
}

export function inboxCounts(workspace: Workspace): Record<keyof Overview, number> {
  const { proposals, doubtful, untrusted } = readOverview(workspace);
  return { proposals: proposals.length, doubtful: doubtful.length, untrusted: untrusted.length };
}
