import * as z from 'zod/mini';
import type { Call } from '../../detector/index.ts';
import { type JsonObject, tryParseJson } from '../../text/index.ts';
import type { EventDetails, HookContext, HookEvent } from '../agent.ts';
import { callIdAt } from '../call-id.ts';
import { optionalText, startSource } from '../payload.ts';
import { toCall } from '../toolset.ts';
import { failureResult, reportedResult, TOOLS, withJobEnd } from './calls.ts';
import { inOwnForm } from './claude-form.ts';
import { transcriptOf } from './folder.ts';

const payloadSchema = z.object({
  sessionId: z.string(),
  agentId: optionalText,
  parentAgentId: optionalText,
  timestamp: z.nullish(z.custom<number | string>((time) => typeof time === 'string' || Number.isFinite(time))),
  cwd: optionalText,
  source: optionalText,
  prompt: optionalText,
  toolName: optionalText,
  toolArgs: z.optional(z.unknown()),
  toolResult: z.nullish(z.object({ resultType: optionalText, textResultForLlm: optionalText })),
  /** Text on a failed call, and an object on the events that unloop leaves alone. */
  error: z.optional(z.unknown()),
});

type Payload = z.infer<typeof payloadSchema>;

/** Copilot's own payloads do not name their event. The first of these fields that one has tells it. */
const TELLING_FIELDS = [
  [['toolName', 'toolResult'], 'postToolUse'],
  [['toolName', 'error'], 'postToolUseFailure'],
  [['toolName'], 'preToolUse'],
  [['agentName'], 'subagentStart or subagentStop'],
  [['source'], 'sessionStart'],
  [['prompt'], 'userPromptSubmitted'],
  [['stopReason'], 'agentStop'],
  [['reason'], 'sessionEnd'],
] as const;

export function readEvent(raw: JsonObject, { eventName, host }: HookContext): HookEvent | undefined {
  const own = inOwnForm(raw);
  const name = own.name ?? eventName ?? TELLING_FIELDS.find(([fields]) => fields.every((field) => field in raw))?.[1];
  const payload = payloadSchema.parse(own.payload);
  const cwd = payload.cwd ?? process.cwd();
  const happening = happeningOf(name, payload, cwd);
  if (!name || !happening) return undefined;
  // A subagent has a session id of its own.
  const subagent = payload.parentAgentId && payload.agentId;
  const session = payload.parentAgentId ?? payload.sessionId;
  return { ...happening, name, session, subagent, cwd, transcript: transcriptOf(host, session) };
}

function happeningOf(name: string | undefined, payload: Payload, cwd: string): EventDetails | undefined {
  switch (name) {
    case 'sessionStart':
      return { type: 'start', source: startSource(payload.source) };
    case 'userPromptSubmitted': {
      const text = payload.prompt ?? '';
      return { type: 'prompt', text, isFromUser: !payload.parentAgentId && !text.startsWith('<system_notification>') };
    }
    case 'preToolUse':
      return { type: 'before', call: callOf(payload, cwd) };
    case 'postToolUse': {
      const call = callOf(payload, cwd);
      const { resultType, textResultForLlm = '' } = payload.toolResult ?? {};
      const { result, jobEnds } = withJobEnd(call, reportedResult(call, resultType, textResultForLlm));
      return { type: 'after', calls: [{ call, result }], jobEnds };
    }
    case 'postToolUseFailure': {
      const result = failureResult(optionalText.parse(payload.error) ?? '');
      return { type: 'after', calls: [{ call: callOf(payload, cwd), result }] };
    }
    case 'agentStop':
      return { type: 'stop' };
    case 'sessionEnd':
      return { type: 'end' };
    default:
      return undefined;
  }
}

/** The id leaves out the tool's name, which the two forms of a payload spell differently. */
function callOf({ timestamp, toolName, toolArgs, toolResult, error }: Payload, cwd: string): Call {
  const input = typeof toolArgs === 'string' ? (tryParseJson(toolArgs) ?? toolArgs) : toolArgs;
  const id = callIdAt(timestamp, input, toolResult?.textResultForLlm, error);
  return toCall(TOOLS, id, z.string().parse(toolName), input, cwd);
}
