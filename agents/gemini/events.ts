import * as z from 'zod/mini';
import type { Call } from '../../detector/index.ts';
import type { JsonObject } from '../../text/index.ts';
import type { EventDetails, HookEvent } from '../agent.ts';
import { callIdAt } from '../call-id.ts';
import { optionalText, startSource } from '../payload.ts';
import { toCall } from '../toolset.ts';
import { resultOf, TOOLS } from './calls.ts';

const payloadSchema = z.object({
  hook_event_name: z.string(),
  session_id: z.string(),
  cwd: optionalText,
  transcript_path: optionalText,
  timestamp: optionalText,
  source: optionalText,
  prompt: optionalText,
  tool_name: optionalText,
  tool_input: z.optional(z.unknown()),
  tool_response: z.optional(z.unknown()),
});

type Payload = z.infer<typeof payloadSchema>;

const CONTEXT_CLOSE = '</hook_context>';

export function readEvent(raw: JsonObject): HookEvent | undefined {
  const payload = payloadSchema.parse(raw);
  const cwd = payload.cwd ?? process.cwd();
  const happening = happeningOf(payload, cwd);
  const { hook_event_name: name, session_id: session, transcript_path: transcript } = payload;
  return happening && { ...happening, name, session, cwd, transcript };
}

function happeningOf(payload: Payload, cwd: string): EventDetails | undefined {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { type: 'start', source: startSource(payload.source) };
    case 'BeforeAgent':
      return { type: 'prompt', text: withoutHookContext(payload.prompt ?? ''), isFromUser: true };
    case 'BeforeTool':
      return { type: 'before', call: callOf(payload, cwd) };
    case 'AfterTool': {
      const call = callOf(payload, cwd);
      return { type: 'after', calls: [{ call, result: resultOf(call, payload.tool_response) }] };
    }
    case 'AfterAgent':
      return { type: 'stop' };
    case 'SessionEnd':
      return { type: 'end' };
    default:
      return undefined;
  }
}

function callOf(
  { timestamp, tool_name: tool, tool_input: input, tool_response: response }: Payload,
  cwd: string,
): Call {
  return toCall(TOOLS, callIdAt(timestamp, tool, input, response), z.string().parse(tool), input, cwd);
}

/** What hooks add at the start of a session is put in front of the first prompt, and is not the user's words. */
export function withoutHookContext(prompt: string): string {
  const end = prompt.startsWith('<hook_context>') ? prompt.indexOf(CONTEXT_CLOSE) : -1;
  return end < 0 ? prompt : prompt.slice(end + CONTEXT_CLOSE.length).trimStart();
}
