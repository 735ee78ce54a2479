import * as z from 'zod/mini';
import { type Digester, digestSchema } from '../config/digest.ts';
import type { Call, Result } from './call.ts';

export const signatureSchema = z.object({
  id: digestSchema,
  kind: z.enum(['shell', 'edit', 'read', 'mcp', 'other']),
  action: digestSchema,
  place: digestSchema,
  effect: z.enum(['look', 'run', 'change', 'wait']),
});

/** What is known of a call before it runs. */
export type Signature = z.infer<typeof signatureSchema>;

export const attemptSchema = z.extend(signatureSchema, {
  at: z.number(),
  outcome: z.enum(['ok', 'failed', 'unknown', 'skipped']),
  failure: z.optional(digestSchema),
});

export type Attempt = z.infer<typeof attemptSchema>;

export function signCall(call: Call, digest: Digester): Signature {
  const subject = call.kind === 'shell' ? call.command : call.kind === 'edit' ? call.edits : call.input;
  return {
    id: digest(call.id),
    kind: call.kind,
    action: digest(JSON.stringify([call.tool, subject])),
    place: digest(call.cwd),
    effect: call.kind === 'edit' ? 'change' : call.kind === 'read' ? 'look' : 'run',
  };
}

export interface Ending {
  signature: Signature;
  /** Absent when the end is learnt from a later event, and only the signature was kept. */
  call?: Call;
  result: Result;
  at: number;
}

export function toAttempt({ signature, result, at }: Ending, digest: Digester): Attempt {
  const failure = result.status === 'failed' ? digest(result.output) : undefined;
  return { ...signature, at, outcome: result.status, failure };
}
