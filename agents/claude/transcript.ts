import { join } from 'node:path';
import { isJsonObject, type JsonObject } from '../../config/json.ts';
import type { Call, Result } from '../../detector/call.ts';
import { objectsIn, responseText, textField } from '../payload.ts';
import {
  callEntry,
  type Origin,
  type RowReader,
  type TranscriptEntry,
  type TranscriptFormat,
  timeOfRow,
} from '../transcript.ts';
import { OpenCalls } from '../transcripts/open-calls.ts';
import { failureResult, successResult, toCall } from './calls.ts';
import { isFromUser } from './events.ts';
import { claudeFolder } from './folder.ts';

/** Bookkeeping. Some of these hold copies of messages, which must not be read as calls. */
const ROWS_WITHOUT_CALLS = new Set<unknown>([
  ...['api-request', 'api-request-blob', 'api-request-route', 'api-request-shape', 'atis-latch', 'call-started'],
  ...['agent-name', 'ai-title', 'custom-title', 'last-prompt', 'permission-mode', 'pr-link', 'summary', 'tag'],
  ...['attachment', 'cost-state', 'file-history-snapshot', 'progress', 'queue-operation', 'tools-used'],
]);
/** Written as the user's rows, though no prompt hook sees them. */
const LOCAL_ECHO = /^(?:\[Request interrupted by user|<(?:local-command-|command-(?:name|message)>|bash-))/;

export const transcripts: TranscriptFormat = {
  folders: (host) => [join(claudeFolder(host), 'projects')],
  recognises: (row) =>
    ROWS_WITHOUT_CALLS.has(row.type) ||
    (typeof row.sessionId === 'string' && typeof row.type === 'string') ||
    ((row.type === 'user' || row.type === 'assistant') && isJsonObject(row.message)),
  openReader,
};

function openReader(name: string): RowReader {
  const open = new OpenCalls<{ call: Call; startedAt: number }>();
  let origin: Origin = { session: name, cwd: '', at: 0 };

  const begin = (blocks: JsonObject[], size: number): TranscriptEntry[] => {
    for (const { type, id, name: tool, input } of blocks) {
      if (type !== 'tool_use' || typeof id !== 'string' || typeof tool !== 'string') continue;
      open.add(id, { call: toCall(id, tool, input, origin.cwd), startedAt: origin.at }, size / blocks.length);
    }
    return [];
  };

  const finish = (results: JsonObject[], row: JsonObject): TranscriptEntry[] =>
    results.flatMap((block) => {
      const begun = open.take(textField(block, 'tool_use_id') ?? '');
      if (!begun) return [];
      // The row's own fields describe one result.
      const result = resultOf(begun.call, block, results.length === 1 ? row : {});
      return callEntry(origin, begun.startedAt, { call: begun.call, result });
    });

  return {
    read(row, size) {
      const { type, message } = row;
      if (type !== 'user' && type !== 'assistant' && type !== 'system') {
        return ROWS_WITHOUT_CALLS.has(type) ? [] : undefined;
      }
      origin = originOf(row, origin);
      if (type === 'system') return row.subtype === 'compact_boundary' ? [{ type: 'compaction', ...origin }] : [];
      const blocks = objectsIn(isJsonObject(message) && message.content);
      if (type === 'assistant') return begin(blocks, size);
      const results = blocks.filter((block) => block.type === 'tool_result');
      return results.length > 0 ? finish(results, row) : promptIn(row, origin);
    },
    unfinished: () => open.unfinished,
  };
}

function originOf(row: JsonObject, previous: Origin): Origin {
  return {
    session: textField(row, 'sessionId') || previous.session,
    // Old versions wrote a subagent's rows into the main file, with no id.
    subagent: row.isSidechain === true ? textField(row, 'agentId') || 'sidechain' : undefined,
    cwd: textField(row, 'cwd') || previous.cwd,
    at: timeOfRow(row, previous.at),
  };
}

function resultOf(call: Call, block: JsonObject, { toolUseResult, toolDenialKind }: JsonObject): Result {
  if (block.is_error === true) {
    const result = failureResult(responseText(block));
    return toolDenialKind ? { ...result, status: 'skipped' } : result;
  }
  const isAsHooksSeeIt = call.kind === 'shell' && textField(toolUseResult, 'stdout') !== undefined;
  return successResult(call, isAsHooksSeeIt ? toolUseResult : block.content);
}

function promptIn(row: JsonObject, origin: Origin): TranscriptEntry[] {
  if (origin.subagent || row.isMeta || row.isCompactSummary) return [];
  const text = responseText(row.message);
  return text && isFromUser(text) && !LOCAL_ECHO.test(text) ? [{ type: 'prompt', ...origin, text }] : [];
}
