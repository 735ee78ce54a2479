import { type Host, openWorkspace, UsageError, type Workspace } from '../config/index.ts';
import { logError, openDigester } from '../store/index.ts';
import { tryParseJson } from '../text/index.ts';
import { askModel } from './ask.ts';
import { conclude } from './conclude.ts';
import { runDistilling, type SessionReader } from './distil/run.ts';
import { jobSchema, type ReviewJob } from './job.ts';
import { nearestLessons } from './nearest.ts';
import { buildPacket, INSTRUCTIONS } from './packet.ts';
import { isAwaited, readReviews } from './reviews.ts';
import { verdictSchema } from './verdict.ts';

/** Room for a short spell of reasoning as well as the verdict. */
const MAX_OUTPUT_TOKENS = 2000;

/** Runs one job in a detached worker. Nobody reads its output, so a fault goes to the error log. */
export async function runWorker(
  host: Host,
  projectRoot: string,
  input: string,
  readSession: SessionReader,
): Promise<void> {
  const { data: job } = jobSchema.safeParse(tryParseJson(input));
  if (!job) throw new UsageError('The worker is started by hooks, which give it a job on stdin.');
  const workspace = await openWorkspace(host, projectRoot);
  try {
    await (job.kind === 'review' ? runReview(workspace, job) : runDistilling(workspace, readSession));
  } catch (error) {
    logError(workspace.home, `worker ${job.kind}`, error);
  }
}

async function runReview(workspace: Workspace, job: ReviewJob): Promise<void> {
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
