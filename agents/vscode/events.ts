import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import type { Call, Result } from '../../detector/index.ts';
import type { JsonObject } from '../../text/index.ts';
import type { EventDetails, HookEvent } from '../agent.ts';
import { optionalText, responseText } from '../payload.ts';
import { exited, success, type Toolset, toCall } from '../toolset.ts';

const TOOLS: Toolset = {
  shell: ['run_in_terminal', 'runTerminalCommand'],
  edit: ['create_file', 'createFile', 'replace_string_in_file', 'insert_edit_into_file', 'apply_patch'],
  read: ['read_file', 'list_dir', 'grep_search', 'file_search', 'semantic_search'],
  isMcp: (tool) => tool.startsWith('mcp_'),
  fields: { path: ['filePath', 'path'], before: ['oldString'], after: ['newString', 'content'], patch: ['input'] },
};

const EXIT_LINE = /(?:^|\n+)Command exited with code (-?\d{1,10})\s*$/;
const EXIT_LINE_LENGTH = 100;
const UNFINISHED = /^(?:Command is running in terminal|Note: (?:This terminal execution was moved|Command timed out))/;
const EDIT_REJECTED = /^(?:String replacement failed|Applying patch failed)/;

const payloadSchema = z.object({
  hook_event_name: z.string(),
  session_id: z.string(),
  agent_id: optionalText,
  cwd: optionalText,
  prompt: optionalText,
  tool_name: optionalText,
  tool_input: z.optional(z.unknown()),
  tool_use_id: optionalText,
  tool_response: z.optional(z.unknown()),
});

type Payload = z.infer<typeof payloadSchema>;

export function readEvent(raw: JsonObject): HookEvent | undefined {
  // Its documentation has spelled these two both ways.
  const payload = payloadSchema.parse({ hook_event_name: raw.hookEventName, session_id: raw.sessionId, ...raw });
  const { hook_event_name: name, session_id: session, agent_id: subagent, cwd = process.cwd() } = payload;
  const happening = happeningOf(payload, cwd);
  return happening && { ...happening, name, session, subagent, cwd };
}

function happeningOf(payload: Payload, cwd: string): EventDetails | undefined {
  switch (payload.hook_event_name) {
    case 'SessionStart':
    case 'SubagentStart':
      return { type: 'start', source: 'startup' };
    case 'UserPromptSubmit':
      return { type: 'prompt', text: payload.prompt ?? '', isFromUser: !payload.agent_id };
    case 'PreToolUse':
      return { type: 'before', call: callOf(payload, cwd) };
    case 'PostToolUse': {
      const call = callOf(payload, cwd);
      return { type: 'after', calls: [{ call, result: resultOf(call, responseText(payload.tool_response)) }] };
    }
    case 'Stop':
    case 'SubagentStop':
      return { type: 'stop' };
    default:
      return undefined;
  }
}

function callOf(payload: Payload, cwd: string): Call {
  const tool = z.string().parse(payload.tool_name);
  return toCall(TOOLS, payload.tool_use_id ?? randomUUID(), tool, payload.tool_input, cwd);
}

/** A payload has no verdict. The terminal adds an exit code only when it knows one that is not 0. */
function resultOf(call: Call, text: string): Result {
  if (call.kind === 'edit' && EDIT_REJECTED.test(text)) return { status: 'failed', output: text };
  if (call.kind !== 'shell') return success(call, text);
  if (UNFINISHED.test(text)) return { status: 'skipped', output: '' };
  const exit = EXIT_LINE.exec(text.slice(-EXIT_LINE_LENGTH));
  return exit ? exited(Number(exit[1]), text.slice(0, -exit[0].length)) : { status: 'unknown', output: text };
}
