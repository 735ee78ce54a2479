import * as z from 'zod/mini';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import type { EventDetails, HookEvent } from '../agent.ts';
import { optionalText } from '../payload.ts';
import { toCall } from '../toolset.ts';
import { exportLocation } from '../transcripts/location.ts';
import { completedResult, errorResult, TOOLS } from './calls.ts';

// A payload is a plugin hook's `input` and `output`, or an event of the bus, as OpenCode 1 has them.
// The plugin adds where and whose.
const placeSchema = z.object({ directory: optionalText, parentID: optionalText });

const toolHookSchema = z.object({
  input: z.object({ sessionID: z.string(), callID: z.string(), tool: z.string(), args: z.optional(z.unknown()) }),
  output: z.unknown(),
});

const messageHookSchema = z.object({
  input: z.object({ sessionID: z.string() }),
  output: z.object({ parts: z.array(z.object({ text: optionalText, synthetic: z.nullish(z.boolean()) })) }),
});

const busEventSchema = z.object({
  type: z.string(),
  properties: z.object({ sessionID: z.string(), part: z.optional(z.unknown()) }),
});

const failedPartSchema = z.object({
  tool: z.string(),
  callID: z.string(),
  state: z.object({ status: z.literal('error'), input: z.optional(z.unknown()), error: z.string() }),
});

type Reading = EventDetails & { name: string; session: string };

export function readEvent(payload: JsonObject): HookEvent | undefined {
  const { directory: cwd = process.cwd(), parentID } = placeSchema.parse(payload);
  const reading = 'type' in payload ? readBusEvent(payload, cwd) : readHook(payload, cwd, parentID === undefined);
  if (!reading) return undefined;
  const { session } = reading;
  const transcript = exportLocation('opencode', session);
  return { ...reading, session: parentID ?? session, subagent: parentID && session, cwd, transcript };
}

function readHook(payload: JsonObject, cwd: string, isRoot: boolean): Reading | undefined {
  const message = messageHookSchema.safeParse(payload).data;
  if (message) {
    const text = message.output.parts.flatMap((part) => (part.synthetic ? [] : (part.text ?? []))).join('\n');
    const session = message.input.sessionID;
    return { name: 'chat.message', session, type: 'prompt', text, isFromUser: isRoot && text !== '' };
  }
  const { input, output } = toolHookSchema.safeParse(payload).data ?? {};
  if (!input) return undefined;
  // Before a call its arguments are in `output`, where a plugin may change them.
  if (input.args === undefined) {
    if (!isJsonObject(output) || output.args === undefined) return undefined;
    const call = toCall(TOOLS, input.callID, input.tool, output.args, cwd);
    return { name: 'tool.execute.before', session: input.sessionID, type: 'before', call };
  }
  const call = toCall(TOOLS, input.callID, input.tool, input.args, cwd);
  const calls = [{ call, result: completedResult(call, output) }];
  return { name: 'tool.execute.after', session: input.sessionID, type: 'after', calls };
}

function readBusEvent(payload: JsonObject, cwd: string): Reading | undefined {
  const { type: name, properties } = busEventSchema.parse(payload);
  const session = properties.sessionID;
  if (name === 'session.created') return { name, session, type: 'start', source: 'startup' };
  if (name === 'session.compacted') return { name, session, type: 'start', source: 'compact' };
  if (name === 'session.idle') return { name, session, type: 'stop' };
  // A tool that throws, as a failed edit does, gets no `tool.execute.after`.
  const part = failedPartSchema.safeParse(properties.part).data;
  if (!part) return undefined;
  const call = toCall(TOOLS, part.callID, part.tool, part.state.input, cwd);
  return { name, session, type: 'after', calls: [{ call, result: errorResult(part.state.error) }] };
}
