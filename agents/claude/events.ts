import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import type { Call, FinishedCall } from '../../detector/index.ts';
import { type JsonObject, tryParseJson } from '../../text/index.ts';
import type { EventDetails, HookEvent } from '../agent.ts';
import { optionalText, responseText, startSource } from '../payload.ts';
import { failureResult, looksFailed, successResult, toCall } from './calls.ts';
import { notifiedEnds, polledEnds } from './jobs.ts';

const toolUseSchema = z.object({
  tool_name: z.string(),
  tool_input: z.optional(z.unknown()),
  tool_use_id: optionalText,
  tool_response: z.optional(z.unknown()),
});

const payloadSchema = z.object({
  hook_event_name: z.string(),
  session_id: z.string(),
  agent_id: optionalText,
  cwd: optionalText,
  transcript_path: optionalText,
  source: optionalText,
  prompt: optionalText,
  error: optionalText,
  is_interrupt: z.nullish(z.boolean()),
  tool_calls: z.nullish(z.array(toolUseSchema)),
});

type Payload = z.infer<typeof payloadSchema>;

const STRUCTURED_FIELDS = ['tool_input', 'tool_response', 'tool_calls', 'is_interrupt'];
const AGENT_WRITTEN_PROMPT =
  /^\s*(?:<(?:task-notification|system-reminder|teammate-message|agent-message)\b|Stop hook feedback)/;

export function readEvent(raw: JsonObject): HookEvent | undefined {
  const payload = payloadSchema.parse(raw);
  const cwd = payload.cwd ?? process.cwd();
  const happening = happeningOf(payload, raw, cwd);
  if (!happening) return undefined;
  const { hook_event_name: name, session_id: session, agent_id: subagent } = payload;
  return { ...happening, name, session, subagent, cwd, transcript: transcriptOf(payload) };
}

export function isFromUser(prompt: string): boolean {
  return !AGENT_WRITTEN_PROMPT.test(prompt);
}

/** Claude Code's templates turn every value into a string: objects as JSON, and missing ones as "". */
export function fromServiceArguments(values: JsonObject): JsonObject {
  const payload = { ...values };
  for (const field of STRUCTURED_FIELDS) {
    const value = values[field];
    if (typeof value === 'string') payload[field] = value === '' ? undefined : (tryParseJson(value) ?? value);
  }
  return payload;
}

function happeningOf(payload: Payload, raw: JsonObject, cwd: string): EventDetails | undefined {
  const soleCall = (): Call => callOf(toolUseSchema.parse(raw), cwd);
  switch (payload.hook_event_name) {
    case 'SessionStart':
    case 'SubagentStart':
      return { type: 'start', source: startSource(payload.source) };
    case 'UserPromptSubmit': {
      const text = payload.prompt ?? '';
      if (isFromUser(text)) return { type: 'prompt', text, isFromUser: true };
      return { type: 'prompt', text, isFromUser: false, jobEnds: notifiedEnds(text) };
    }
    case 'PreToolUse':
      return { type: 'before', call: soleCall() };
    case 'PostToolUse': {
      const call = soleCall();
      const result = successResult(call, raw.tool_response);
      return { type: 'after', calls: [{ call, result }], jobEnds: polledEnds(call, raw.tool_response) };
    }
    case 'PostToolUseFailure': {
      const call = soleCall();
      const result = failureResult(call, payload.error ?? '');
      if (payload.is_interrupt) result.status = 'skipped';
      return { type: 'after', calls: [{ call, result }] };
    }
    case 'PostToolBatch': {
      const calls = (payload.tool_calls ?? []).flatMap((use) => failureInBatch(use, cwd));
      return calls.length > 0 ? { type: 'after', calls } : undefined;
    }
    case 'Stop':
    case 'SubagentStop':
      return { type: 'stop' };
    case 'SessionEnd':
      return { type: 'end' };
    default:
      return undefined;
  }
}

function callOf(use: z.infer<typeof toolUseSchema>, cwd: string): Call {
  return toCall(use.tool_use_id ?? randomUUID(), use.tool_name, use.tool_input, cwd);
}

/** A rejected edit or a bad input is reported by no other event. */
function failureInBatch(use: z.infer<typeof toolUseSchema>, cwd: string): FinishedCall[] {
  const call = callOf(use, cwd);
  const text = responseText(use.tool_response);
  return looksFailed(call, text) ? [{ call, result: failureResult(call, text) }] : [];
}

/** A subagent's payloads name its parent's transcript, but its calls are in a file of their own. */
function transcriptOf({ transcript_path: path, agent_id: subagent }: Payload): string | undefined {
  if (!path || !subagent) return path;
  if (!/^[\w-]+$/.test(subagent)) return undefined;
  const folder = join(path.replace(/\.jsonl$/, ''), 'subagents');
  const name = `agent-${subagent}.jsonl`;
  // A Workflow's subagents are in the folder of its run, which no payload names.
  const workflows = join(folder, 'workflows');
  const runs = existsSync(workflows) ? readdirSync(workflows) : [];
  return runs.map((run) => join(workflows, run, name)).find((file) => existsSync(file)) ?? join(folder, name);
}
