import { join } from 'node:path';
import * as z from 'zod/mini';
import { type Config, MINUTE, projectFolder, SECOND, type Workspace } from '../../config/index.ts';
import { type Document, type Format, openDocument } from '../../store/index.ts';

const MAX_JOBS = 20;
const MAX_FINISHED = 50;

const jobSchema = z.object({
  /** The name of the session's folder, which is a digest. */
  session: z.string(),
  agent: z.string(),
  transcript: z.string(),
  calls: z.number(),
  at: z.number(),
  tries: z.number(),
  dueAt: z.number(),
  /** Why its last try came to nothing. */
  problem: z.optional(z.string()),
});

const finishedSchema = z.object({
  session: z.string(),
  calls: z.number(),
  at: z.number(),
  outcome: z.enum(['proposed', 'nothing', 'too_small', 'fell_back']),
  problem: z.optional(z.string()),
});

const schema = z.object({ jobs: z.array(jobSchema), finished: z.array(finishedSchema) });
type Jobs = z.infer<typeof schema>;
export type DistilJob = z.infer<typeof jobSchema>;
export type JobOutcome = Pick<z.infer<typeof finishedSchema>, 'outcome' | 'problem'>;
const format: Format<Jobs> = { version: 1, schema, empty: () => ({ jobs: [], finished: [] }), durable: true };

export function openJobs({ home, project }: Pick<Workspace, 'home' | 'project'>): Document<Jobs> {
  return openDocument(format, join(projectFolder(home, project), 'distil.json'));
}

/** The `agent` backend is gone once its session has ended. */
export function lacksBackend({ reviewer }: Config): boolean {
  return reviewer.backend === 'off' || reviewer.backend === 'agent';
}

/** A resumed session is distilled again only after as much work again. */
export function enqueue(
  workspace: Workspace,
  job: Pick<DistilJob, 'session' | 'agent' | 'transcript' | 'calls'>,
): void {
  const { now, config } = workspace;
  openJobs(workspace).update((data) => {
    const done = data.finished.findLast(({ session, outcome }) => session === job.session && outcome !== 'too_small');
    if (done && job.calls - done.calls < config.distilling.calls) return;
    if (data.jobs.some(({ session }) => session === job.session)) return;
    data.jobs = [...data.jobs, { ...job, at: now, tries: 0, dueAt: now }].slice(-MAX_JOBS);
  });
}

export function hasDueJob(workspace: Workspace): boolean {
  return openJobs(workspace)
    .read()
    .jobs.some(({ dueAt }) => dueAt <= workspace.now);
}

/** The try is counted and the next one set before any work, so that a worker that dies needs no tidying after. */
export function claimDueJob(workspace: Workspace): DistilJob | undefined {
  const { now, config } = workspace;
  return openJobs(workspace).update(({ jobs }) => {
    const job = jobs.find(({ dueAt }) => dueAt <= now);
    if (!job) return undefined;
    const wait = config.distilling.retryMinutes * MINUTE * 2 ** job.tries++;
    job.dueAt = now + config.reviewer.deadlineSeconds * SECOND + wait;
    return job;
  });
}

export function keepForRetry(workspace: Workspace, job: DistilJob, facts: Partial<DistilJob>): void {
  openJobs(workspace).update(({ jobs }) => {
    Object.assign(jobs.find(({ session }) => session === job.session) ?? {}, facts);
  });
}

export function finish(workspace: Workspace, { session, calls }: DistilJob, ending: JobOutcome): void {
  openJobs(workspace).update((data) => {
    data.jobs = data.jobs.filter((job) => job.session !== session);
    data.finished = [...data.finished, { session, calls, at: workspace.now, ...ending }].slice(-MAX_FINISHED);
  });
}
