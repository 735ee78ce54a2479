import type { Call, Result } from '../../detector/index.ts';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import { objectsIn, textField } from '../payload.ts';
import { toCall } from '../toolset.ts';
import {
  callEntry,
  type Origin,
  type RowReader,
  type TranscriptEntry,
  type TranscriptFormat,
  textBefore,
  timeOr,
} from '../transcript.ts';
import { completedResult, errorResult, TOOLS } from './calls.ts';
import { exporter } from './exporter.ts';

// What `opencode export` prints. In version 1 a message is its `info` and `parts`; in version 2, its `type` and `content`.

const MESSAGES_WITHOUT_CALLS = new Set<unknown>([
  ...['idle', 'system', 'synthetic', 'shell', 'skill'],
  ...['agent-switched', 'model-switched', 'location-switched'],
]);
const NOTE = /(?:^|\n\n?)\[unloop\] /;
const EXIT_LINE = /^Exited with code -?\d+$/;

export const transcripts: TranscriptFormat = {
  folders: () => [],
  recognises: isSession,
  rowsIn: (row) => row.messages,
  openReader,
  exporter,
};

function isSession(row: JsonObject): boolean {
  return textField(row.info, 'id')?.startsWith('ses') === true && Array.isArray(row.messages);
}

function openReader(name: string): RowReader {
  let origin: Origin = { session: name, cwd: '', at: 0 };
  let unfinished = 0;

  const readPart = (part: JsonObject): TranscriptEntry[] => {
    if (part.type === 'compaction') return [{ type: 'compaction', ...origin }];
    const id = textField(part, 'callID') ?? textField(part, 'id');
    const tool = textField(part, 'tool') ?? textField(part, 'name');
    if (part.type !== 'tool' || !id || !tool) return [];
    const state = objectOr(part.state);
    if (state.status !== 'completed' && state.status !== 'error') {
      unfinished++;
      return [];
    }
    const time = objectOr(state.time ?? part.time);
    const call = toCall(TOOLS, id, tool, state.input, origin.cwd);
    const ended = { ...origin, at: timeOr(time.end ?? time.completed, origin.at) };
    return [callEntry(ended, timeOr(time.start ?? time.created, origin.at), { call, result: resultOf(call, state) })];
  };

  return {
    read(row) {
      if (isSession(row)) {
        origin = originOf(objectOr(row.info));
        return [];
      }
      const info = objectOr(row.info ?? row);
      const role = info.role ?? info.type;
      origin.at = timeOr(objectOr(info.time).created, origin.at);
      origin.cwd = textField(info.path, 'cwd') || origin.cwd;
      if (role === 'compaction') return [{ type: 'compaction', ...origin }];
      if (role !== 'user' && role !== 'assistant') return MESSAGES_WITHOUT_CALLS.has(role) ? [] : undefined;
      const parts = objectsIn(row.parts ?? row.content);
      return [...parts.flatMap(readPart), ...(role === 'user' ? promptIn([row, ...parts], origin) : [])];
    },
    unfinished: () => unfinished,
  };
}

function originOf(info: JsonObject): Origin {
  const [own, parent] = [String(info.id), textField(info, 'parentID')];
  const cwd = textField(info.location ?? info, 'directory') ?? '';
  return { session: parent ?? own, subagent: parent && own, cwd, at: 0 };
}

function resultOf(call: Call, { status, error, output, content, metadata }: JsonObject): Result {
  if (status === 'error') {
    const message = typeof error === 'string' ? error : (textField(error, 'message') ?? '');
    return errorResult(textBefore('\n\n[unloop] ', message));
  }
  const blocks = objectsIn(content).flatMap((block) => textField(block, 'text') ?? []);
  const text = typeof output === 'string' ? output : blocks.filter((block) => !EXIT_LINE.test(block)).join('\n');
  return completedResult(call, { output: textBefore(NOTE, text), metadata });
}

function promptIn(parts: JsonObject[], origin: Origin): TranscriptEntry[] {
  const typed = parts.flatMap((part) => (part.synthetic ? [] : (textField(part, 'text') ?? []))).join('\n');
  const text = textBefore(NOTE, typed);
  return text && !origin.subagent ? [{ type: 'prompt', ...origin, text }] : [];
}

function objectOr(value: unknown): JsonObject {
  return isJsonObject(value) ? value : {};
}
