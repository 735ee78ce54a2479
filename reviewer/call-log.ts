import { randomBytes } from 'node:crypto';
import { basename, join } from 'node:path';
import * as z from 'zod/mini';
import { DAY, MINUTE, type ReviewerSettings, SECOND, type Workspace } from '../config/index.ts';
import { type Document, type Format, openDocument } from '../store/index.ts';
import { VERDICTS } from './verdict.ts';

/** Kept for `status` when they no longer count against a cap. */
const OLD_CALLS_KEPT = 20;
/** For the worker to start, read a transcript and clean up, on a busy machine. */
const WORKER_GRACE_MS = 30 * SECOND;

/** What really keeps the model from acting: it has no tools, its tools cannot write, or it is merely told not to. */
export const isolationSchema = z.enum(['no_tools', 'read_only', 'prompt_only']);

const callSchema = z.object({
  id: z.string(),
  at: z.number(),
  /** An answer after this is late. */
  dueAt: z.number(),
  /** The name of the session's folder, which is a digest. */
  session: z.string(),
  purpose: z.string(),
  backend: z.string(),
  isolation: z.optional(isolationSchema),
  costUsd: z.optional(z.number()),
  tokens: z.optional(z.number()),
  verdict: z.optional(z.enum(VERDICTS)),
  confidence: z.optional(z.number()),
  lesson: z.optional(z.string()),
  problem: z.optional(z.string()),
});

const schema = z.object({
  calls: z.array(callSchema),
  /** Sums over the calls that have left the list. */
  earlier: z.object({
    calls: z.number(),
    verdicts: z.record(z.string(), z.number()),
    costUsd: z.number(),
    tokens: z.number(),
  }),
  /** Why the backend could not be used when it was last tried. */
  unavailable: z.optional(z.string()),
  wasOffered: z.boolean(),
});

export type CallLog = z.infer<typeof schema>;
export type ModelCall = z.infer<typeof callSchema>;
export type Isolation = z.infer<typeof isolationSchema>;
export type ModelUsage = Pick<ModelCall, 'costUsd' | 'tokens'>;

const format: Format<CallLog> = {
  version: 1,
  schema,
  empty: () => ({ calls: [], earlier: { calls: 0, verdicts: {}, costUsd: 0, tokens: 0 }, wasOffered: false }),
};

/** Every call to a model, over all projects: what the caps count, and what `status` shows. */
export function openCallLog(home: string): Document<CallLog> {
  return openDocument(format, join(home, 'reviewer.json'));
}

/** A look at the caps that takes no lock, and spares a hook the work of preparing a call that cannot be made. */
export function hasCallLeft(
  { home, now, config: { reviewer } }: Workspace,
  rootSessionFolder: string,
  { calls }: CallLog = openCallLog(home).read(),
): boolean {
  const within = (span: number): ModelCall[] => calls.filter(({ at }) => Math.abs(now - at) < span);
  const isTooSoon = within(reviewer.sessionGapMinutes * MINUTE).some(
    ({ session }) => session === basename(rootSessionFolder),
  );
  return reviewer.backend !== 'off' && !isTooSoon && within(DAY).length < reviewer.maxCallsPerDay;
}

/** Reserves one model call, under the lock. Undefined when the caps allow none. */
export function reserveCall(
  workspace: Workspace,
  rootSessionFolder: string,
  purpose: string,
): Pick<ModelCall, 'id' | 'dueAt'> | undefined {
  const { home, now } = workspace;
  const { reviewer } = workspace.config;
  return openCallLog(home).update((data) => {
    if (!hasCallLeft(workspace, rootSessionFolder, data)) return undefined;
    const ticket = { id: randomBytes(8).toString('hex'), dueAt: now + timeAllowed(reviewer) };
    data.calls.push({ ...ticket, at: now, session: basename(rootSessionFolder), purpose, backend: reviewer.backend });
    const old = data.calls.slice(0, -OLD_CALLS_KEPT).filter(({ at }) => Math.abs(now - at) >= DAY);
    data.earlier = addUp(data.earlier, old, now);
    data.calls = data.calls.filter((call) => !old.includes(call));
    return ticket;
  });
}

function timeAllowed({ backend, agentDeadlineSeconds, deadlineSeconds }: ReviewerSettings): number {
  return backend === 'agent' ? agentDeadlineSeconds * SECOND : deadlineSeconds * SECOND + WORKER_GRACE_MS;
}

/** Gives back a call for which nothing was sent. */
export function refundCall(home: string, id: string, unavailable?: string): void {
  openCallLog(home).update((log) => {
    log.calls = log.calls.filter((call) => call.id !== id);
    log.unavailable = unavailable ?? log.unavailable;
  });
}

export function bookCall(home: string, id: string, facts: Partial<ModelCall>): void {
  openCallLog(home).update((log) => {
    const call = log.calls.find((candidate) => candidate.id === id);
    if (!call) return;
    Object.assign(call, facts);
    log.unavailable = undefined;
  });
}

/** What a review can be called for. Other calls give no verdict. */
export const REVIEW_PURPOSES = ['loop', 'activity', 'proposal'] as const;

/** A review that is overdue has lost its worker, and counts as uncertain. */
export function verdictOf(call: ModelCall, now: number): ModelCall['verdict'] {
  const isReview = REVIEW_PURPOSES.some((purpose) => purpose === call.purpose);
  return call.verdict ?? (isReview && now > call.dueAt ? 'uncertain' : undefined);
}

export function addUp(base: CallLog['earlier'], calls: readonly ModelCall[], now: number): CallLog['earlier'] {
  const sums = { ...base, calls: base.calls + calls.length, verdicts: { ...base.verdicts } };
  for (const call of calls) {
    const verdict = verdictOf(call, now);
    if (verdict) sums.verdicts[verdict] = (sums.verdicts[verdict] ?? 0) + 1;
    sums.costUsd += call.costUsd ?? 0;
    sums.tokens += call.tokens ?? 0;
  }
  return sums;
}
