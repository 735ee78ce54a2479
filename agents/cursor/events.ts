import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import type { Call } from '../../detector/index.ts';
import type { JsonObject } from '../../text/index.ts';
import type { EventDetails, HookContext, HookEvent } from '../agent.ts';
import { optionalText } from '../payload.ts';
import { toCall } from '../toolset.ts';
import { reportedResult, TOOLS } from './calls.ts';

const payloadSchema = z.object({
  hook_event_name: z.string(),
  conversation_id: z.string(),
  workspace_roots: z.nullish(z.array(z.string())),
  cwd: optionalText,
  prompt: optionalText,
  tool_name: optionalText,
  tool_input: z.optional(z.unknown()),
  tool_use_id: optionalText,
  tool_output: z.optional(z.unknown()),
  error_message: optionalText,
  failure_type: optionalText,
  is_interrupt: z.nullish(z.boolean()),
});

type Payload = z.infer<typeof payloadSchema>;

export function readEvent(raw: JsonObject, { host }: HookContext): HookEvent | undefined {
  const payload = payloadSchema.parse(raw);
  // A user's hooks run in Cursor's own folder, and a failure's `cwd` can be empty.
  const place = payload.cwd ?? payload.workspace_roots?.[0] ?? process.cwd();
  // On Windows a workspace root is a URL's path, such as /c:/work.
  const cwd = host.platform === 'win32' ? place.replace(/^\/(?=[a-z]:)/i, '') : place;
  const happening = happeningOf(payload, cwd);
  return happening && { ...happening, name: payload.hook_event_name, session: payload.conversation_id, cwd };
}

/** Claude Code's hooks may be given its spelling of the event. A call's beginning is of no use, since none is refused. */
function happeningOf(payload: Payload, cwd: string): EventDetails | undefined {
  switch (payload.hook_event_name.toLowerCase()) {
    case 'sessionstart':
      return { type: 'start', source: 'startup' };
    case 'beforesubmitprompt':
    case 'userpromptsubmit':
      return { type: 'prompt', text: payload.prompt ?? '', isFromUser: true };
    case 'posttooluse': {
      const call = callOf(payload, cwd);
      return { type: 'after', calls: [{ call, result: reportedResult(call, payload.tool_output) }] };
    }
    case 'posttoolusefailure': {
      const status = payload.is_interrupt || payload.failure_type === 'permission_denied' ? 'skipped' : 'failed';
      const output = payload.error_message ?? '';
      return { type: 'after', calls: [{ call: callOf(payload, cwd), result: { status, output } }] };
    }
    case 'stop':
      return { type: 'stop' };
    case 'sessionend':
      return { type: 'end' };
    default:
      return undefined;
  }
}

function callOf(payload: Payload, cwd: string): Call {
  const tool = z.string().parse(payload.tool_name);
  return toCall(TOOLS, payload.tool_use_id ?? randomUUID(), tool, payload.tool_input, cwd);
}
