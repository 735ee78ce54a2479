import type { Digest, Workspace } from '../../../config/index.ts';
import { standingOf } from '../../../gate/index.ts';
import type { Draft } from '../../../lessons/capture/index.ts';
import { excerptOf, isAwaited, openReviews, readReviews, rulesOut } from '../../../reviewer/index.ts';
import { firstAndLast } from '../../../text/index.ts';
import type { RecordedEvent } from '../../step.ts';
import { beginReview, handToWorker } from './begin.ts';
import { isAbout } from './due.ts';

/** With the failure, as many excerpts as a job has room for. */
const MAX_OTHER_CALLS = 4;

/** Such a failure earns a lesson even when it was met only once. */
export function wasJudgedNovel(workspace: Workspace, failures: readonly Digest[]): boolean {
  if (workspace.config.reviewer.backend === 'off') return false;
  return readReviews(workspace).some((review) => review.verdict === 'novel_exploration' && isAbout(review, failures));
}

/** True when the reviewer takes the draft over: it is ruled out, or held until a verdict. Else the caller submits it. */
export async function reviewBeforeProposing(
  recorded: RecordedEvent,
  { list, solution: { meeting, recovery } }: Draft,
): Promise<boolean> {
  const { config, digest, event, window, now } = recorded;
  const { backend, maxAttempts } = config.reviewer;
  const failed = meeting.failures.at(-1);
  if (backend === 'off' || !failed || standingOf(recorded, list.key)) return false;
  const failures = meeting.failures.map(({ call }) => digest(call.id));

  const isTaken = openReviews(recorded).update(({ reviews }) => {
    const earlier = reviews.find((review) => isAbout(review, failures));
    // An agent that has not reported by the end of its turn is not waited for.
    if (!earlier || earlier.asked || !isAwaited(earlier, now)) return earlier && rulesOut(earlier, list);
    earlier.drafts.push(list);
    return true;
  });
  if (isTaken !== undefined) return isTaken;
  // Drafts are made when the turn stops, and to ask the agent then would force another turn.
  if (backend === 'agent') return false;

  const calls = [...meeting.failures, ...recovery.fix, recovery.proof];
  const failure = excerptOf(failed, digest);
  const others = firstAndLast([...recovery.fix, recovery.proof], MAX_OTHER_CALLS).map((call) =>
    excerptOf(call, digest),
  );
  const attempts = [...new Set(calls.map(({ call }) => digest(call.id)))].slice(-maxAttempts);
  // The recovery may be an earlier session's, of which this transcript says nothing.
  const transcript = window.attempts.some(({ id }) => id === failure.id) ? event.transcript : undefined;
  const id = beginReview(recorded, { purpose: 'proposal', failures, drafts: [list] });
  return id !== undefined && handToWorker(recorded, { id, transcript, attempts, failure, others });
}
