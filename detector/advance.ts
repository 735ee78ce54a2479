import * as z from 'zod/mini';
import { type DetectorSettings, type Digester, digestSchema } from '../config/index.ts';
import { type Attempt, type Ending, toAttempt } from './attempt.ts';
import type { Call, Result } from './call.ts';
import { type JobEnd, resultOfJob } from './jobs.ts';
import { hasChanged } from './rules/history.ts';
import { readShellLine } from './shell/line.ts';
import { flag, signatureFields } from './signature.ts';
import { type Loop, noteUserMessage, observe, windowSchema, withdraw } from './window.ts';

const MAX_JOBS = 16;

const jobSchema = z.object({ name: digestSchema, signature: z.object(signatureFields), hidesExitCode: flag });

export const historyFields = {
  window: windowSchema,
  /** Commands that were still running when their call returned. */
  jobs: z.optional(z.array(jobSchema)),
};

/** All that the detector remembers of one session or subagent. */
export type History = z.infer<z.ZodMiniObject<typeof historyFields>>;

export type DetectorEvent =
  | (Ending & { type: 'call'; isIgnored?: boolean })
  /** `call` is the one that started the job, where its text can still be had. */
  | (JobEnd & { type: 'job-end'; call?: Call; at: number })
  /** The user's own words. */
  | { type: 'message'; text: string };

/** A call whose result has just become known. */
export interface Observed {
  attempt: Attempt;
  /** Absent when the end was learnt from a later event, and the call's text was not to be had. */
  call?: Call;
  result: Result;
  loop?: Loop;
}

export interface Advanced {
  history: History;
  observed?: Observed;
}

/** The one way into the window: hooks, `replay`, `scan` and the library all come through here. */
export function advance(
  history: History,
  event: DetectorEvent,
  settings: DetectorSettings,
  digest: Digester,
): Advanced {
  const { window, jobs } = history;
  if (event.type === 'message') return { history: { jobs, window: noteUserMessage(window, event.text) } };
  if (event.type === 'job-end') return endJob(history, event, settings, digest);
  if (!event.isIgnored) return endCall(history, event, settings, digest);
  // An ignored call that changes something still enters the window, without its text: a retry after it is not blind.
  const { signature, result, at } = event;
  if (signature.effect !== 'change' || result.status === 'failed') return { history };
  const blank: Ending = { signature, at, result: { status: 'skipped', output: '' } };
  return { history: endCall(history, blank, settings, digest).history };
}

function endCall({ window, jobs }: History, ending: Ending, settings: DetectorSettings, digest: Digester): Advanced {
  const { signature, call, result } = ending;
  const attempt = toAttempt(ending, digest);
  if (result.job !== undefined) attempt.isJob = true;
  if (result.job !== undefined && result.exitCode === undefined) {
    attempt.startsJob = true;
    const name = digest(result.job);
    const hidesExitCode = (call?.kind === 'shell' && readShellLine(call.command).hidesExitCode) || undefined;
    jobs = [...(jobs ?? []).filter((job) => job.name !== name), { name, signature, hidesExitCode }].slice(-MAX_JOBS);
  }
  const { window: next, loop } = observe(window, attempt, settings);
  return { history: { window: next, jobs }, observed: { attempt, call, result, loop } };
}

/** The job's real result takes the place of what its call returned. */
function endJob(
  history: History,
  event: DetectorEvent & { type: 'job-end' },
  settings: DetectorSettings,
  digest: Digester,
): Advanced {
  const { window } = history;
  const { call, at } = event;
  const job = history.jobs?.find(({ name }) => name === digest(event.job));
  const jobs = history.jobs?.filter((other) => other !== job);
  const index = window.attempts.findLastIndex(({ id }) => id === job?.signature.id);
  const begun = window.attempts[index];
  const result = resultOfJob(event);
  if (!job || !begun || !result) return { history: { window, jobs } };

  // Without the command, nothing tells whether its output shows a failure that the exit code hid.
  if (!call && job.hidesExitCode && result.status === 'ok') result.status = 'unknown';
  const ending = { signature: job.signature, call, result, at };
  const isCurrent = window.attempts
    .slice(index)
    .every((one) => !one.precedesMessage && (one === begun || !hasChanged(one)));
  if (isCurrent) return endCall({ window: withdraw(window, begun.id), jobs }, ending, settings, digest);

  // It ran on things as they were, so it keeps its place before the change, and is too old to be reminded of.
  const { at: begunAt, isJob, precedesMessage } = begun;
  const attempt = { ...toAttempt(ending, digest), at: begunAt, isJob, precedesMessage };
  const attempts = window.attempts.with(index, attempt);
  return { history: { window: { ...window, attempts }, jobs }, observed: { attempt, call, result } };
}
