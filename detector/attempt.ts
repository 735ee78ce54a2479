import * as z from 'zod/mini';
import { type Digester, digestSchema } from '../config/index.ts';
import type { Call, Result } from './call.ts';
import { type Circumstances, fingerprint, symptomsSchema } from './failure/fingerprint.ts';
import { mayHideFailure } from './failure/hidden-exit.ts';
import { judge, TIMED_OUT, wasSkipped } from './failure/verdict.ts';
import { isBuild, isServer, startsJob } from './shell/effect.ts';
import { readShellLine, type ShellLine } from './shell/line.ts';
import { flag, type Signature, signatureFields } from './signature.ts';

export const attemptSchema = z.object({
  ...signatureFields,
  at: z.number(),
  /** The detector's verdict: `failed` behind a pipe that exited 0, `ok` for a search that found nothing. */
  outcome: z.enum(['ok', 'failed', 'unknown', 'skipped']),
  /** The whole failure. An `unknown` outcome has one when its output speaks of an error. */
  failure: z.optional(digestSchema),
  symptoms: z.optional(symptomsSchema),
  /** No failure was seen, but the line would have hidden one. */
  isUnproven: flag,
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

const KILLED: unknown[] = [124, 137, 143];

export function toAttempt({ signature, call, result, at }: Ending, digest: Digester): Attempt {
  const verdict = judge(call, result);
  const hasFailed = verdict !== undefined && verdict.kind !== 'suspect';
  const attempt: Attempt = { at, outcome: hasFailed ? 'failed' : outcomeWithoutFailure(result), ...signature };
  const line = call?.kind === 'shell' ? readShellLine(call.command) : undefined;
  if (verdict) Object.assign(attempt, fingerprint(verdict.lines, circumstancesOf(call, result, line), digest));
  else if (line && mayHideFailure(line, result)) attempt.isUnproven = true;
  if (line && leavesJob(line, attempt)) attempt.startsJob = true;
  if (attempt.symptoms?.timeout || KILLED.includes(result.exitCode)) attempt.wasKilled = true;
  return attempt;
}

/** A server's command returns without failing only when the agent has put it in the background. */
function leavesJob({ commands }: ShellLine, { outcome }: Attempt): boolean {
  return outcome === 'skipped' || commands.some(startsJob) || (outcome === 'ok' && commands.some(isServer));
}

function circumstancesOf(call: Call | undefined, { output, exitCode }: Result, line?: ShellLine): Circumstances {
  const folder = call?.cwd ?? '.';
  // A limit that the agent chose says nothing about another command, and a longer one is a change.
  if (exitCode === TIMED_OUT && line?.subject?.wrappers.includes('timeout')) {
    const { words, path, args } = line.subject;
    return { subject: words.join(' '), folder, work: [path, ...args].join(' '), hitOwnLimit: true };
  }
  // "File does not exist" is one message for every file, and an exit code is all that a silent failure says.
  const subject = call?.kind === 'read' ? call.path : output.trim() === '' ? exitCode?.toString() : undefined;
  // One slow installer says nothing about another, but a script is rewritten under ever new names.
  const work = line?.commands.find(isBuild)?.program;
  return { subject: subject ?? '', folder, work: work ?? '' };
}

function outcomeWithoutFailure(result: Result): Attempt['outcome'] {
  if (wasSkipped(result)) return 'skipped';
  return result.status === 'unknown' ? 'unknown' : 'ok';
}
