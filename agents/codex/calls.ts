import * as z from 'zod/mini';
import type { Call, Result } from '../../detector/index.ts';
import { editsInPatch } from '../patch.ts';
import { optionalText, responseText, textField } from '../payload.ts';

const SHELL_PATCH = /^\s*apply_patch\s*<</;

/** A rollout's record of a finished call. */
export const itemSchema = z.object({
  id: z.string(),
  status: z.string(),
  exit_code: z.nullish(z.number()),
  aggregated_output: optionalText,
  stderr: optionalText,
  result: z.optional(z.unknown()),
  error: z.optional(z.unknown()),
});

export type Item = z.infer<typeof itemSchema>;

export function toCall(id: string, tool: string, input: unknown, cwd: string): Call {
  const command = textField(input, 'command');
  if (command !== undefined && (tool === 'apply_patch' || (tool === 'Bash' && SHELL_PATCH.test(command)))) {
    return { id, tool: 'apply_patch', cwd, kind: 'edit', edits: editsInPatch(command) };
  }
  if (command !== undefined && tool === 'Bash') return { id, tool, cwd, kind: 'shell', command };
  return { id, tool, cwd, kind: tool.startsWith('mcp__') ? 'mcp' : 'other', input };
}

export function itemResult(item: Item): Result {
  const output = item.aggregated_output ?? item.stderr ?? textField(item.error, 'message') ?? responseText(item.result);
  const exitCode = item.exit_code ?? undefined;
  if (item.status === 'completed') return { status: exitCode ? 'failed' : 'ok', exitCode, output };
  // A refused escalation is "failed" too, but never ran: it has neither an exit code nor a tool's answer.
  const hasRun = exitCode !== undefined || Boolean(item.result ?? item.error ?? item.stderr);
  const wasInterrupted = /\^C\s*$/.test(output.slice(-8));
  return { status: item.status === 'failed' && hasRun && !wasInterrupted ? 'failed' : 'skipped', exitCode, output };
}
