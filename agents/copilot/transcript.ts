import { basename, dirname } from 'node:path';
import type { Call, Result } from '../../detector/index.ts';
import { isJsonObject, type JsonObject, tryParseJson } from '../../text/index.ts';
import { textField } from '../payload.ts';
import { toCall } from '../toolset.ts';
import {
  callEntry,
  type Found,
  type Origin,
  type RowReader,
  type TranscriptEntry,
  type TranscriptFormat,
  textBefore,
  timeOfRow,
} from '../transcript.ts';
import { OpenCalls } from '../transcripts/open-calls.ts';
import { failureResult, reportedResult, TOOLS, withJobEnd } from './calls.ts';
import { sessionsFolder } from './folder.ts';

/** Copilot has over a hundred types of row, named `family.event`. */
const FAMILIES = new Set([
  ...['abort', 'assistant', 'hook', 'model', 'permission', 'session', 'subagent', 'system', 'tool', 'user'],
  ...['command', 'elicitation', 'exit_plan_mode', 'external_tool', 'mcp', 'skill', 'user_input', 'workflow'],
]);
const HOOK_GUIDANCE = /\n\nTool "[^"\n]{1,200}" (?:succeeded|failed)\. Additional guidance from /;
const NOT_RUN_CODES = new Set<unknown>(['denied', 'rejected']);

interface Begun {
  call: Call;
  startedAt: number;
}

export const transcripts: TranscriptFormat = {
  folders: (host) => [sessionsFolder(host)],
  recognises: (row) => isKnown(row) && String(row.type).includes('.') && typeof row.timestamp === 'string',
  openReader,
};

function isKnown({ type, data }: JsonObject): boolean {
  return typeof type === 'string' && FAMILIES.has(type.split('.', 1)[0] ?? '') && isJsonObject(data);
}

function openReader(name: string, file: string): RowReader {
  const open = new OpenCalls<Begun>();
  let origin: Origin = { session: name === 'events' ? basename(dirname(file)) : name, cwd: '', at: 0 };

  const begin = ({ toolCallId: id, toolName: tool, arguments: given }: JsonObject, size: number): void => {
    if (typeof id !== 'string' || typeof tool !== 'string') return;
    const input = typeof given === 'string' ? (tryParseJson(given) ?? given) : given;
    open.add(id, { call: toCall(TOOLS, id, tool, input, origin.cwd), startedAt: origin.at }, size);
  };

  const finish = (data: JsonObject): Found[] => {
    const begun = open.take(textField(data, 'toolCallId') ?? '');
    if (!begun) return [];
    const { call, startedAt } = begun;
    const reported = resultOf(call, textBefore(HOOK_GUIDANCE, textField(data.result, 'content') ?? ''), data);
    const { result, jobEnds } = withJobEnd(call, reported);
    return [...jobEnds.map((end): Found => ({ type: 'job', ...end })), callEntry(origin, startedAt, { call, result })];
  };

  return {
    read(row, size) {
      const { type, data } = row;
      if (!isKnown(row) || !isJsonObject(data)) return undefined;
      const subagent = textField(row, 'agentId') || textField(data, 'parentToolCallId') || undefined;
      origin = { ...origin, subagent, at: timeOfRow(row, origin.at) };
      if (type === 'tool.execution_start') begin(data, size);
      if (type === 'tool.execution_complete') return finish(data);
      if (type === 'user.message') return promptIn(data, origin);
      if (type === 'session.compaction_complete' && data.success !== false) return [{ type: 'compaction', ...origin }];
      if (type === 'session.start') origin.session = textField(data, 'sessionId') || origin.session;
      if (type === 'session.start' || type === 'session.resume' || type === 'session.context_changed') {
        origin.cwd = textField(data.context ?? data, 'cwd') || origin.cwd;
      }
      return [];
    },
    unfinished: () => open.unfinished,
  };
}

function resultOf(call: Call, text: string, { success, error, result }: JsonObject): Result {
  if (success !== false) return result ? reportedResult(call, 'success', text) : { status: 'unknown', output: '' };
  if (NOT_RUN_CODES.has(textField(error, 'code'))) return { status: 'skipped', output: '' };
  return failureResult(textBefore(HOOK_GUIDANCE, textField(error, 'message') ?? text));
}

function promptIn(data: JsonObject, origin: Origin): TranscriptEntry[] {
  const text = textField(data, 'content');
  const isInjected = origin.subagent || (data.source && data.source !== 'user') || data.isAutopilotContinuation;
  return text && !isInjected && !text.startsWith('<system_') ? [{ type: 'prompt', ...origin, text }] : [];
}
