import { type Host, openWorkspace, UsageError, type Workspace } from '../config/index.ts';
import { logError, openDigester } from '../store/index.ts';
import { tryParseJson } from '../text/index.ts';
import { askModel } from './ask.ts';
import { conclude, problemWith } from './conclude.ts';
import { runConvention } from './conventions/run.ts';
import { runDistilling, type SessionReader } from './distil/run.ts';
import { jobSchema, type ReviewJob } from './job.ts';
import { nearestLessons } from './nearest.ts';
import { buildPacket, INSTRUCTIONS } from './packet.ts';
import { isAwaited, readReviews } from './reviews.ts';
import { verdictSchema } from './verdict.ts';
import {
  mayBeReworded,
  REWORD_INSTRUCTIONS,
  type Reworded,
  reword,
  rewordedSchema,
  rewordingSchema,
} from './wording.ts';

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
    if (job.kind === 'review') await runReview(workspace, job);
    else if (job.kind === 'convention') await runConvention(workspace, job);
    else await runDistilling(workspace, readSession);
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
  const [draft] = review.drafts;
  const digest = openDigester(workspace.home);
  const evidence = await buildPacket(job, { lessons, draft: draft?.changes[0]?.after, digest });
  const question =
    draft && mayBeReworded(draft)
      ? {
          instructions: `${INSTRUCTIONS}\n${REWORD_INSTRUCTIONS}`,
          schema: rewordingSchema(workspace.config.reviewer.backend),
          accepted: rewordedSchema,
        }
      : { instructions: INSTRUCTIONS, schema: verdictSchema };
  const reply = await askModel<Reworded>(workspace, {
    id,
    ...question,
    evidence,
    maxOutputTokens: MAX_OUTPUT_TOKENS,
  });
  const later = { ...workspace, now: workspace.now + Date.now() - startedAt };
  const answer = reply.status === 'answered' ? reply : undefined;
  const conclusion = { review, lessons, failure, answer };
  const { verdict, wording } = answer?.value ?? {};
  if (draft && answer && wording && verdict === 'novel_exploration' && !problemWith(answer.value, conclusion, later)) {
    await reword(later, id, draft, wording).catch((error) => logError(workspace.home, 'reword', error));
  }
  conclude(later, conclusion);
}
