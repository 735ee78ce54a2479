import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import type { Call, Result } from '../../detector/index.ts';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import type { EventDetails, HookEvent } from '../agent.ts';
import { optionalText, responseText, startSource } from '../payload.ts';
import { itemResult, toCall } from './calls.ts';
import { awaitItem } from './rollout-tail.ts';

const payloadSchema = z.object({
  hook_event_name: z.string(),
  session_id: z.string(),
  agent_id: optionalText,
  cwd: optionalText,
  transcript_path: optionalText,
  source: optionalText,
  prompt: optionalText,
  tool_name: optionalText,
  tool_input: z.optional(z.unknown()),
  tool_use_id: optionalText,
  parent_tool_use_id: optionalText,
  tool_response: z.optional(z.unknown()),
});

type Payload = z.infer<typeof payloadSchema>;

const THREAD_IN_FILE_NAME = /rollout-[\dT-]{19}-([0-9a-f-]{36})\.jsonl$/;

export async function readEvent(raw: JsonObject): Promise<HookEvent | undefined> {
  const payload = payloadSchema.parse(raw);
  const cwd = payload.cwd ?? process.cwd();
  const happening = await happeningOf(payload, cwd);
  if (!happening) return undefined;
  const { hook_event_name: name, session_id: session, transcript_path: transcript } = payload;
  return { ...happening, name, session, subagent: subagentOf(payload), cwd, transcript };
}

export function isFromUser(prompt: string): boolean {
  return !/^\s*<(?:hook_prompt|subagent_notification)\b/.test(prompt);
}

async function happeningOf(payload: Payload, cwd: string): Promise<EventDetails | undefined> {
  switch (payload.hook_event_name) {
    case 'SessionStart':
    case 'SubagentStart':
      return { type: 'start', source: startSource(payload.source) };
    case 'UserPromptSubmit': {
      const text = payload.prompt ?? '';
      return { type: 'prompt', text, isFromUser: !subagentOf(payload) && isFromUser(text) };
    }
    case 'PreToolUse':
      return { type: 'before', call: callOf(payload, cwd) };
    case 'PostToolUse': {
      const call = callOf(payload, cwd);
      return { type: 'after', calls: [{ call, result: await resultOf(call, payload) }] };
    }
    case 'Stop':
      return { type: 'stop' };
    case 'SessionEnd':
      return { type: 'end' };
    default:
      return undefined;
  }
}

/** A patch written as a shell heredoc is announced twice, the second time under a parent id. */
function callOf(payload: Payload, cwd: string): Call {
  const parent = payload.tool_name === 'apply_patch' ? payload.parent_tool_use_id : undefined;
  return toCall(
    parent ?? payload.tool_use_id ?? randomUUID(),
    z.string().parse(payload.tool_name),
    payload.tool_input,
    cwd,
  );
}

async function resultOf(call: Call, { tool_response: response, transcript_path: rollout }: Payload): Promise<Result> {
  const output = responseText(response);
  // Only a shell call is reported whether or not it worked.
  if (call.kind !== 'shell') return { status: isJsonObject(response) && response.isError ? 'failed' : 'ok', output };
  const item = rollout && (await awaitItem(rollout, call.id));
  if (!item) return { status: 'unknown', output };
  // For a long command the payload has only the last chunk of output, and the rollout all of it.
  return itemResult({ ...item, aggregated_output: item.aggregated_output ?? output });
}

/** The service cannot be sent `agent_id`, but a subagent writes a rollout of its own, named after that id. */
function subagentOf(payload: Payload): string | undefined {
  const thread = payload.agent_id ?? THREAD_IN_FILE_NAME.exec(payload.transcript_path?.slice(-100) ?? '')?.[1];
  return thread === payload.session_id ? undefined : thread;
}
