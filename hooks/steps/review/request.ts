import { type Excerpt, excerptOf, hasCallLeft } from '../../../reviewer/index.ts';
import type { Note, RecordedEvent } from '../../step.ts';
import { hasMatchingLesson } from '../recall/matching.ts';
import { beginReview, handToWorker, recentAttempts } from './begin.ts';
import type { DueReview } from './due.ts';
import { agentRequestNote } from './notes.ts';

export async function requestReview(recorded: RecordedEvent, due: DueReview): Promise<Note[]> {
  const { purpose, failures, failed } = due;
  if (!hasCallLeft(recorded, recorded.rootSessionFolder) || (await hasMatchingLesson(recorded, failed))) return [];
  const failure = excerptOf(failed, recorded.digest);
  if (recorded.config.reviewer.backend === 'agent') return askAgent(recorded, due, failure);
  const id = beginReview(recorded, { purpose, failures, drafts: [] });
  const { transcript } = recorded.event;
  if (id) await handToWorker(recorded, { id, transcript, ...recentAttempts(recorded), failure, others: [] });
  return [];
}

async function askAgent(recorded: RecordedEvent, { purpose, failures }: DueReview, failure: Excerpt): Promise<Note[]> {
  const { agent, event, reachesModel } = recorded;
  // A subagent is never asked: it may be the very one that is reviewing.
  if (event.subagent || !reachesModel || !agent.hasService) return [];
  const lessons = (await import('../../../reviewer/lazy.ts')).nearestLessons(recorded, failure);
  const asked = { lessons: lessons.map(({ name }) => name), transcript: event.transcript };
  const id = beginReview(recorded, { purpose, failures, drafts: [], asked });
  return id ? [agentRequestNote(id, lessons)] : [];
}
