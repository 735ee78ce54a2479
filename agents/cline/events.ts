import { join } from 'node:path';
import * as z from 'zod/mini';
import type { JsonObject } from '../../text/index.ts';
import type { EventDetails, HookContext, HookEvent } from '../agent.ts';
import { callIdAt } from '../call-id.ts';
import { optionalText } from '../payload.ts';
import { finishedCalls, type ToolRecord } from './calls.ts';
import { sessionsFolder } from './folder.ts';

const payloadSchema = z.object({
  hookName: z.string(),
  taskId: z.string(),
  sessionContext: z.nullish(z.object({ rootSessionId: optionalText })),
  agent_id: optionalText,
  parent_agent_id: optionalText,
  timestamp: optionalText,
  workspaceRoots: z.nullish(z.array(z.string())),
  userPromptSubmit: z.nullish(z.object({ prompt: optionalText })),
  tool_result: z.nullish(z.object({ id: z.string(), input: z.optional(z.unknown()) })),
  postToolUse: z.nullish(
    z.object({
      toolName: z.string(),
      parameters: z.optional(z.unknown()),
      result: optionalText,
      success: z.nullish(z.boolean()),
    }),
  ),
});

type Payload = z.infer<typeof payloadSchema>;

const AGENT_WRITTEN_PROMPT = /^\s*(?:\[SYSTEM\]|<hook_context\b)/;

export function readEvent(raw: JsonObject, { host }: HookContext): HookEvent | undefined {
  const payload = payloadSchema.parse(raw);
  const cwd = payload.workspaceRoots?.[0] ?? process.cwd();
  const happening = happeningOf(payload, cwd);
  const session = payload.sessionContext?.rootSessionId ?? payload.taskId;
  const subagent = payload.parent_agent_id && payload.agent_id;
  const isPlain = /^[\w-]+$/.test(session + (subagent ?? ''));
  const transcript = isPlain ? join(sessionsFolder(host), session, `${subagent ?? session}.messages.json`) : undefined;
  return happening && { ...happening, name: payload.hookName, session, subagent, cwd, transcript };
}

export function isFromUser(prompt: string): boolean {
  return !AGENT_WRITTEN_PROMPT.test(prompt);
}

/** Each event has the CLI's name and the editor extension's. A call's beginning is of no use, since none is refused. */
function happeningOf(payload: Payload, cwd: string): EventDetails | undefined {
  switch (payload.hookName) {
    case 'agent_start':
    case 'TaskStart':
      return { type: 'start', source: 'startup' };
    case 'prompt_submit':
    case 'UserPromptSubmit': {
      const text = payload.userPromptSubmit?.prompt ?? '';
      return { type: 'prompt', text, isFromUser: !payload.parent_agent_id && isFromUser(text) };
    }
    case 'tool_result':
    case 'PostToolUse': {
      const record = recordOf(payload);
      return record && { type: 'after', calls: finishedCalls(record, cwd) };
    }
    case 'agent_end':
    case 'TaskComplete':
      return { type: 'stop' };
    default:
      return undefined;
  }
}

/** The extension sends only `postToolUse`, which has no call id. */
function recordOf({ postToolUse: use, tool_result: record, timestamp }: Payload): ToolRecord | undefined {
  if (!use) return undefined;
  return {
    id: record?.id ?? callIdAt(timestamp, use),
    name: use.toolName,
    input: record?.input ?? use.parameters,
    output: use.result,
    isError: use.success === false,
  };
}
