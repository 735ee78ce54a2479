import * as z from 'zod/mini';
import { type Digester, digestSchema } from '../config/index.ts';
import type { Call, Result } from './call.ts';
import { type Circumstances, fingerprint, partsSchema, routineErrors, symptomsSchema } from './failure/fingerprint.ts';
import { mayHideFailure } from './failure/hidden-exit.ts';
import { timeoutOf } from './failure/timeout.ts';
import { judge, wasSkipped } from './failure/verdict.ts';
import { ABSENT_UNNAMED } from './failure/wordings.ts';
import { isServer, startsJob } from './shell/effect.ts';
import { isActive, readShellLine, type ShellLine } from './shell/line.ts';
import { flag, type Signature, signatureFields } from './signature.ts';

export const attemptSchema = z.object({
  ...signatureFields,
  at: z.number(),
  /** The detector's verdict: `failed` behind a pipe that exited 0, `ok` for a search that found nothing. */
  outcome: z.enum(['ok', 'failed', 'unknown', 'skipped']),
  /** The whole failure. An `unknown` outcome has one when its output speaks of an error. */
  failure: z.optional(digestSchema),
  symptoms: z.optional(symptomsSchema),
  /** The lines of a success that read like errors. */
  routine: partsSchema,
  /** No failure was seen, but the line would have hidden one. */
  isUnproven: flag,
  /** What it asked for by name is not there. */
  foundNothing: flag,
  /** It left something running, which later calls may be waiting for. */
  startsJob: flag,
  /** Its own command ran on after the call had returned. */
  isJob: flag,
  /** It was ended from outside, as by `timeout`. */
  wasKilled: flag,
  /** The user spoke after it, and may have changed something or asked for it again. */
  precedesMessage: flag,
  /** What release 0.1.0 finds recoveries by. It is only carried along, for such a runtime in the same session. */
  clues: z.optional(z.looseObject({})),
});

export type Attempt = z.infer<typeof attemptSchema>;

export interface Ending {
  signature: Signature;
  /** Absent when the end is learnt from a later event, and only the signature was kept. */
  call?: Call;
  result: Result;
  at: number;
}

/** In characters: the start of a response, where its status or title stands. */
const STATUS_LENGTH = 100;
const KILLED: unknown[] = [124, 137, 143];

export function toAttempt({ signature, call, result, at }: Ending, digest: Digester): Attempt {
  const verdict = judge(call, result);
  const hasFailed = verdict !== undefined && verdict.kind !== 'suspect';
  const attempt: Attempt = { at, outcome: hasFailed ? 'failed' : outcomeWithoutFailure(result), ...signature };
  const line = call?.kind === 'shell' ? readShellLine(call.command) : undefined;
  if (verdict) {
    const { isAbsent, ...failure } = fingerprint(verdict.lines, circumstancesOf(call, result, signature), digest);
    Object.assign(attempt, timeoutOf(verdict.lines, result, line, digest) ?? failure);
    if (isAbsent && !signature.edits && !signature.check) attempt.foundNothing = true;
  } else if (line) Object.assign(attempt, readWithoutFailure(line, result, digest));
  if (line && leavesJob(line, attempt)) attempt.startsJob = true;
  if (attempt.symptoms?.timeout || KILLED.includes(result.exitCode)) attempt.wasKilled = true;
  return attempt;
}

function readWithoutFailure(line: ShellLine, result: Result, digest: Digester): Partial<Attempt> {
  // curl exits 0 when the server says that there is no such page.
  const opening = result.output.slice(0, STATUS_LENGTH);
  if (line.subject?.program === 'curl' && ABSENT_UNNAMED.test(opening)) return { foundNothing: true, isUnproven: true };
  if (mayHideFailure(line, result)) return { isUnproven: true };
  const hasWorked = result.status === 'ok' && line.commands.some(isActive);
  return hasWorked ? { routine: routineErrors(result.output, digest) } : {};
}

/** A server's command returns without failing only when the agent has put it in the background. */
function leavesJob({ commands }: ShellLine, { outcome }: Attempt): boolean {
  return outcome === 'skipped' || commands.some(startsJob) || (outcome === 'ok' && commands.some(isServer));
}

function circumstancesOf(call: Call | undefined, { exitCode, output }: Result, { action }: Signature): Circumstances {
  // An exit code is all that a silent failure says.
  const subject = output.trim() === '' ? `${exitCode}` : ((call?.kind === 'read' ? call.path : undefined) ?? action);
  return { subject, folder: call?.cwd ?? '.', command: call?.kind === 'shell' ? call.command : '' };
}

function outcomeWithoutFailure(result: Result): Attempt['outcome'] {
  if (wasSkipped(result)) return 'skipped';
  return result.status === 'unknown' ? 'unknown' : 'ok';
}
