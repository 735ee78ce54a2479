import { UserError, type Workspace } from '../config/index.ts';
import { findLesson, listLessons } from '../lessons/file/index.ts';
import { openDigester } from '../store/index.ts';
import { conclude } from './conclude.ts';
import { excerptOf } from './excerpt.ts';
import { readRecent } from './packet.ts';
import { changeReview, readReviews } from './reviews.ts';
import type { Verdict } from './verdict.ts';

/** The `agent` backend's verdict. Each request takes one report, and a worker's request takes none. */
export async function takeAgentReport(workspace: Workspace, verdict: Verdict): Promise<void> {
  const isOpen = readReviews(workspace).some(({ id, asked }) => id === verdict.requestId && asked);
  const review = isOpen ? changeReview(workspace, verdict.requestId, { asked: undefined }) : undefined;
  if (!review?.asked) throw new UserError('No review with that requestId is waiting for a report.');

  const library = listLessons(workspace).lessons;
  const lessons = review.asked.lessons.flatMap((name) => findLesson(library, name) ?? []);
  const digest = openDigester(workspace.home);
  const failed = [...(await readRecent(review.asked.transcript, review.failures, digest)).calls.values()].at(-1);
  // The agent may know the lesson by its alias.
  const lesson = findLesson(lessons, verdict.lesson ?? '')?.name ?? verdict.lesson;
  const answer = { value: { ...verdict, lesson }, isolation: 'prompt_only' } as const;
  const problem = conclude(workspace, { review, lessons, failure: failed && excerptOf(failed, digest), answer });
  if (problem) throw new UserError(`Recorded as uncertain: ${problem}. Do not report again; go on with your task.`);
}
