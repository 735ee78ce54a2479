import type { Workspace } from '../config/index.ts';
import type { StoredLesson } from '../lessons/file/index.ts';
import { oneLine, safeText } from '../text/index.ts';
import { bookCall, type Isolation } from './call-log.ts';
import type { Excerpt } from './excerpt.ts';
import { releaseDrafts } from './held-drafts.ts';
import { changeReview, isNewLesson, type KnownLoop, type Review } from './reviews.ts';
import { faultOf, type Verdict } from './verdict.ts';
import { proposeWidening } from './widen.ts';

const MAX_REASON_LENGTH = 300;

interface ModelAnswer {
  value: Verdict;
  isolation: Isolation;
}

interface Conclusion {
  review: Review;
  /** Those that the reviewer was given. */
  lessons: readonly StoredLesson[];
  /** Without its text no wider trigger can be proposed. */
  failure?: Excerpt;
  /** Absent when the backend gave none. */
  answer?: ModelAnswer;
}

/** Gives a verdict its effect. One that is invalid, late or unsure is `uncertain`, and what was wrong is returned. */
export function conclude(workspace: Workspace, conclusion: Conclusion): string | undefined {
  const { review, lessons, failure, answer } = conclusion;
  const problem = answer && problemWith(answer.value, conclusion, workspace);
  const valid = problem ? undefined : answer;
  const verdict = valid?.value.verdict ?? 'uncertain';
  const lesson = verdict === 'known_loop' ? lessons.find(({ name }) => name === valid?.value.lesson) : undefined;
  // A draft that changes a lesson brings its own trigger, and a second change to the file would make it stale.
  const widening =
    lesson && failure && review.drafts.every(isNewLesson) ? proposeWidening(workspace, lesson, failure) : undefined;

  const outcome: Partial<Review> = {
    verdict,
    asked: undefined,
    isWidened: widening !== undefined,
    news: widening?.news,
    // By the time of a proposal the failure is solved, and the agent needs no lesson.
    finding: valid && lesson && review.purpose !== 'proposal' ? findingOf(valid, lesson) : undefined,
  };
  // Read again, since a hook may have added a draft while the model was thinking.
  const latest = changeReview(workspace, review.id, outcome);
  if (latest) releaseDrafts(workspace, { ...latest, ...outcome });
  bookCall(workspace.home, review.id, {
    verdict,
    confidence: valid?.value.confidence,
    lesson: lesson?.name,
    ...(answer && { isolation: answer.isolation, problem }),
  });
  return problem;
}

export function problemWith(
  verdict: Verdict,
  { review, lessons }: Conclusion,
  { now, config }: Workspace,
): string | undefined {
  if (now > review.dueAt) return 'the verdict came too late';
  const isUnsure = verdict.verdict !== 'uncertain' && verdict.confidence < config.reviewer.minConfidence;
  const fault = faultOf(verdict, { id: review.id, lessons: lessons.map(({ name }) => name) });
  return fault ?? (isUnsure ? `${verdict.verdict} had a confidence below reviewer.minConfidence` : undefined);
}

function findingOf(
  { value: { confidence, reason, nextAction }, isolation }: ModelAnswer,
  lesson: StoredLesson,
): KnownLoop {
  const flattened = oneLine(safeText(reason), MAX_REASON_LENGTH);
  return { lesson: lesson.name, confidence, reason: flattened, nextAction, isolation };
}
