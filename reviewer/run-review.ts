import type { Workspace } from '../config/workspace.ts';
import { openDigester } from '../store/key.ts';
import { askModel } from './ask.ts';
import { conclude } from './conclude.ts';
import type { ReviewJob } from './job.ts';
import { nearestLessons } from './nearest.ts';
import { buildPacket, INSTRUCTIONS } from './packet.ts';
import { isAwaited, readReviews } from './reviews.ts';
import { verdictSchema } from './verdict.ts';

/** Room for a short spell of reasoning as well as the verdict. */
const MAX_OUTPUT_TOKENS = 2000;

export async function runReview(workspace: Workspace, job: ReviewJob): Promise<void> {
  const { id, failure } = job;
  const startedAt = Date.now();
  const review = readReviews(workspace).find((candidate) => candidate.id === id);
  if (!review || !isAwaited(review, workspace.now)) return;

  const lessons = nearestLessons(workspace, failure);
  const draft = review.drafts[0]?.changes[0]?.after;
  const evidence = await buildPacket(job, { lessons, draft, digest: openDigester(workspace.home) });
  const reply = await askModel(workspace, {
    id,
    instructions: INSTRUCTIONS,
    evidence,
    schema: verdictSchema,
    maxOutputTokens: MAX_OUTPUT_TOKENS,
  });
  const now = workspace.now + Date.now() - startedAt;
  const answer = reply.status === 'answered' ? reply : undefined;
  conclude({ ...workspace, now }, { review, lessons, failure, answer });
}
