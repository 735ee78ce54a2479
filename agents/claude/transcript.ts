import { join } from 'node:path';
import type { Call, Result } from '../../detector/index.ts';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import { objectsIn, responseText, textField } from '../payload.ts';
import {
  callEntry,
  type Found,
  type JobNews,
  type Origin,
  type RowReader,
  type TranscriptFormat,
  timeOfRow,
} from '../transcript.ts';
import { OpenCalls } from '../transcripts/open-calls.ts';
import { failureResult, successResult, toCall } from './calls.ts';
import { isFromUser } from './events.ts';
import { claudeFolder } from './folder.ts';
import { notifiedEnds, polledEnds, shownOutput } from './jobs.ts';

/** Bookkeeping. Some of these hold copies of messages, which must not be read as calls. */
const ROWS_WITHOUT_CALLS = new Set<unknown>([
  ...['api-request', 'api-request-blob', 'api-request-route', 'api-request-shape', 'atis-latch', 'call-started'],
  ...['agent-name', 'ai-title', 'custom-title', 'last-prompt', 'permission-mode', 'pr-link', 'summary', 'tag'],
  ...['attachment', 'cost-state', 'file-history-snapshot', 'progress', 'queue-operation', 'tools-used'],
]);
/** Written as the user's rows, though no prompt hook sees them. */
const LOCAL_ECHO = /^(?:\[Request interrupted by user|<(?:local-command-|command-(?:name|message)>|bash-))/;

interface Begun {
  call: Call;
  startedAt: number;
}

interface Ended {
  block: JsonObject;
  row: JsonObject;
  origin: Origin;
}

export const transcripts: TranscriptFormat = {
  folders: (host) => [join(claudeFolder(host), 'projects')],
  recognises: (row) =>
    ROWS_WITHOUT_CALLS.has(row.type) ||
    (typeof row.sessionId === 'string' && typeof row.type === 'string') ||
    ((row.type === 'user' || row.type === 'assistant') && isJsonObject(row.message)),
  openReader,
};

function openReader(name: string): RowReader {
  const open = new OpenCalls<Begun>();
  /** Results that stand before their call in the file. */
  const early = new OpenCalls<Ended>();
  let origin: Origin = { session: name, cwd: '', at: 0 };

  const begin = (blocks: JsonObject[], size: number): Found[] =>
    blocks.flatMap(({ type, id, name: tool, input }) => {
      if (type !== 'tool_use' || typeof id !== 'string' || typeof tool !== 'string') return [];
      const begun = { call: toCall(id, tool, input, origin.cwd), startedAt: origin.at };
      const ended = early.take(id);
      // An older result is that of another call with the same id.
      if (ended && ended.origin.at >= origin.at) return paired(begun, ended);
      open.add(id, begun, size / blocks.length);
      return [];
    });

  const finish = (results: JsonObject[], row: JsonObject, size: number): Found[] =>
    results.flatMap((block) => {
      const id = textField(block, 'tool_use_id') ?? '';
      // The row's own fields describe one result.
      const ended = { block, row: results.length === 1 ? row : { version: row.version }, origin };
      const begun = open.take(id);
      if (begun) return paired(begun, ended);
      early.add(id, ended, size / results.length);
      return [];
    });

  return {
    read(row, size) {
      const { type, message } = row;
      // What arrives in the middle of a turn, from the user or from a job, is attached to it.
      if (type === 'attachment' && isJsonObject(row.attachment) && row.attachment.type === 'queued_command') {
        origin = originOf(row, origin);
        return promptIn(responseText(row.attachment.prompt), row.attachment, origin);
      }
      if (type !== 'user' && type !== 'assistant' && type !== 'system') {
        return ROWS_WITHOUT_CALLS.has(type) ? [] : undefined;
      }
      origin = originOf(row, origin);
      if (type === 'system') return row.subtype === 'compact_boundary' ? [{ type: 'compaction', ...origin }] : [];
      const blocks = objectsIn(isJsonObject(message) && message.content);
      if (type === 'assistant') return begin(blocks, size);
      const results = blocks.filter((block) => block.type === 'tool_result');
      return results.length > 0 ? finish(results, row, size) : promptIn(responseText(message), row, origin);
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

function paired({ call, startedAt }: Begun, { block, row, origin }: Ended): Found[] {
  const shown = block.is_error === true ? undefined : shownOutput(call, responseText(block));
  const news = shown ? [shown] : polledEnds(call, row.toolUseResult);
  return [...news.map(asNews), callEntry(origin, startedAt, { call, result: resultOf(call, block, row) })];
}

function asNews({ job, exitCode, output }: Omit<JobNews, 'type'>): JobNews {
  return { type: 'job', job, exitCode, output };
}

function resultOf(call: Call, block: JsonObject, row: JsonObject): Result {
  const { toolUseResult, toolDenialKind } = row;
  if (block.is_error === true) {
    const result = failureResult(call, responseText(block), textField(row, 'version'));
    return toolDenialKind ? { ...result, status: 'skipped' } : result;
  }
  const isAsHooksSeeIt = call.kind === 'shell' && textField(toolUseResult, 'stdout') !== undefined;
  return successResult(call, isAsHooksSeeIt ? toolUseResult : block.content);
}

function promptIn(text: string, row: JsonObject, origin: Origin): Found[] {
  if (!isFromUser(text)) return notifiedEnds(text).map(asNews);
  if (origin.subagent || row.isMeta || row.isCompactSummary) return [];
  return text && !LOCAL_ECHO.test(text) ? [{ type: 'prompt', ...origin, text }] : [];
}
