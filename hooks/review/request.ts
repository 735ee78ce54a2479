import { type Excerpt, excerptOf } from '../../reviewer/excerpt.ts';
import { hasCallLeft } from '../../reviewer/ledger.ts';
import { agentRequestNote } from '../notes/review.ts';
import { hasMatchingLesson } from '../recall/matching.ts';
import type { Moment, Note } from '../step.ts';
import { beginReview, handToWorker, recentAttempts } from './begin.ts';
import type { DueReview } from './due.ts';

/** Only these can be given unloop's service, through which the `agent` backend reports. */
const AGENTS_WITH_SERVICE = ['claude', 'codex'];

export async function requestReview(moment: Moment, due: DueReview): Promise<Note[]> {
  const { purpose, failures, failed } = due;
  if (!hasCallLeft(moment, moment.rootSessionFolder) || (await hasMatchingLesson(moment, failed))) return [];
  const failure = excerptOf(failed, moment.digest);
  if (moment.config.reviewer.backend === 'agent') return askAgent(moment, due, failure);
  const id = beginReview(moment, { purpose, failures, drafts: [] });
  const { transcript } = moment.event;
  if (id) await handToWorker(moment, { id, transcript, attempts: recentAttempts(moment), failure, others: [] });
  return [];
}

async function askAgent(moment: Moment, { purpose, failures }: DueReview, failure: Excerpt): Promise<Note[]> {
  const { agent, event, reachesModel } = moment;
  // A subagent is never asked: it may be the very one that is reviewing.
  if (event.subagent || !reachesModel || !AGENTS_WITH_SERVICE.includes(agent.id)) return [];
  const lessons = (await import('../../reviewer/nearest.ts')).nearestLessons(moment, failure);
  const asked = { lessons: lessons.map(({ name }) => name), transcript: event.transcript };
  const id = beginReview(moment, { purpose, failures, drafts: [], asked });
  return id ? [agentRequestNote(id, lessons)] : [];
}
