import { UsageError } from '../config/errors.ts';
import type { Host } from '../config/host.ts';
import { tryParseJson } from '../config/json.ts';
import { openWorkspace } from '../config/workspace.ts';
import { logError } from '../store/error-log.ts';
import { runDistilling, type SessionReader } from './distil/run.ts';
import { jobSchema } from './job.ts';
import { runReview } from './run-review.ts';

/** The whole life of a detached worker. Nobody reads its output, so a fault goes to the error log. */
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
