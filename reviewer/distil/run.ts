import { join } from 'node:path';
import { DAY, type Digester, UserError, type Workspace } from '../../config/index.ts';
import { type Change, checkChanges, propose } from '../../gate/index.ts';
import { draftLessons, type LessonRequest, learn, readEvidence, TESTED_BYTES } from '../../lessons/capture/index.ts';
import { addRequest, ChangeSet, listOf, type Routing } from '../../lessons/publishing/index.ts';
import { openDigester } from '../../store/index.ts';
import { askModel } from '../ask.ts';
import { reserveCall } from '../call-log.ts';
import { tested } from '../model-text.ts';
import { claimDueJob, type DistilJob, finish, type JobOutcome, keepForRetry, lacksBackend } from './jobs.ts';
import { answerSchema, instructionsFor, toRequest } from './question.ts';

const MAX_OUTPUT_TOKENS = 4000;
const CAPPED = "the reviewer's caps left no call";

/** Reads a transcript as `unloop reflect` does. That belongs to a higher layer, so the worker is handed it. */
export type SessionReader = (
  workspace: Workspace,
  transcript: string,
  digester: Digester,
) => Promise<{ calls: number; edits: number }>;

export async function runDistilling(workspace: Workspace, readSession: SessionReader): Promise<void> {
  if (!workspace.config.distill || lacksBackend(workspace.config)) return;
  const startedAt = Date.now();
  const current = (): Workspace => ({ ...workspace, now: workspace.now + Date.now() - startedAt });
  for (let job = claimDueJob(current()); job; job = claimDueJob(current())) {
    const ending = await distil({ ...current(), agentId: job.agent }, job, readSession);
    if (ending) finish(current(), job, ending);
  }
}

/** Undefined when the job is to be tried again. */
async function distil(routing: Routing, job: DistilJob, readSession: SessionReader): Promise<JobOutcome | undefined> {
  const { home, now, config } = routing;
  const { calls, edits, callsWithoutEdits, tries, maxChanges } = config.distilling;
  // A job that kills its worker even on the way to the local draft must not come back for ever.
  if (job.tries > tries + 1) return { outcome: 'fell_back', problem: 'its worker kept dying' };
  const digest = await readSession(routing, job.transcript, openDigester(home));
  const fallBack = async (problem: string): Promise<JobOutcome> => {
    await proposeLocalDrafts(routing, job.transcript, maxChanges);
    return { outcome: 'fell_back', problem };
  };
  const retry = async (problem: string): Promise<JobOutcome | undefined> =>
    job.tries >= tries ? fallBack(problem) : void keepForRetry(routing, job, { problem });

  if (job.tries > tries) return fallBack(job.problem ?? 'its worker kept dying');
  if (digest.calls === 0) return retry('the transcript could not be read');
  if (digest.calls < callsWithoutEdits && (digest.calls < calls || digest.edits < edits))
    return { outcome: 'too_small' };
  const ticket = reserveCall(routing, join(home, 'sessions', job.session), 'distil');
  if (!ticket) {
    // Waiting for the caps is no failed try.
    if (now - job.at >= DAY) return fallBack(CAPPED);
    return void keepForRetry(routing, job, { problem: CAPPED, tries: job.tries - 1 });
  }
  const reply = await askModel(routing, {
    id: ticket.id,
    instructions: instructionsFor(maxChanges),
    evidence: digest,
    schema: answerSchema,
    maxOutputTokens: MAX_OUTPUT_TOKENS,
  });
  if (reply.status !== 'answered') return reply.status === 'failed' ? retry(reply.problem) : fallBack(reply.problem);
  const wanted = reply.value.changes.slice(0, maxChanges);
  if (wanted.length === 0) return { outcome: 'nothing' };
  let changeSet = new ChangeSet();
  const withRecords = new Map<string, Change>();
  for (const request of wanted.map(toRequest)) {
    const next = withRequest(routing, changeSet, request);
    const added = next.changes.filter((change) => !changeSet.changes.includes(change));
    const results = await Promise.all(added.map((change) => tested(routing, change, [job.transcript])));
    if (results.includes(undefined)) continue;
    for (const change of results) if (change) withRecords.set(change.file, change);
    changeSet = next;
  }
  if (changeSet.changes.length === 0) return fallBack("none of the model's changes passed the gate's checks");
  // A model's answer is data: whatever the settings, it waits for the user.
  const { outcome } = propose(routing, {
    // Its key leaves the records out, which change with every session.
    ...listOf(changeSet, 'Distilled from a session'),
    changes: changeSet.changes.map((change) => withRecords.get(change.file) ?? change),
  });
  return { outcome: outcome === 'queued' ? 'proposed' : 'nothing' };
}

/** One bad change costs only itself. */
function withRequest(routing: Routing, changeSet: ChangeSet, request: LessonRequest | undefined): ChangeSet {
  if (!request) return changeSet;
  try {
    const next = changeSet.copy();
    addRequest(routing, next, request, false);
    checkChanges(next.changes, routing.project, routing);
    return next;
  } catch (error) {
    if (error instanceof UserError) return changeSet;
    throw error;
  }
}

/** With no model to choose, each sure recovery of the session earns a draft. */
async function proposeLocalDrafts(workspace: Workspace, file: string, limit: number): Promise<void> {
  const { obstacles } = learn(
    workspace,
    await readEvidence(workspace, { file, tailBytes: TESTED_BYTES.hook }, () => true),
  );
  const own = obstacles.filter(([{ voters }]) => voters.some(({ transcript }) => transcript === file)).slice(0, limit);
  const options = { origin: 'capture', isEarned: () => true, testedBytes: TESTED_BYTES.command } as const;
  for await (const { list } of draftLessons(workspace, own, options)) propose(workspace, list);
}
