import { basename, dirname, join } from 'node:path';
import { readTextFile } from '../../config/index.ts';
import type { Call, Result } from '../../detector/index.ts';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import { objectsIn, responseText, textField } from '../payload.ts';
import { toCall } from '../toolset.ts';
import {
  callEntry,
  type Origin,
  type RowReader,
  type TranscriptEntry,
  type TranscriptFormat,
  textBefore,
  timeOfRow,
} from '../transcript.ts';
import { OpenCalls } from '../transcripts/open-calls.ts';
import { Seen } from '../transcripts/seen.ts';
import { resultOf, TOOLS } from './calls.ts';
import { withoutHookContext } from './events.ts';
import { geminiFolder } from './folder.ts';

const MESSAGES = new Set<unknown>(['user', 'gemini', 'info', 'warning', 'error']);
/** They change what the model is shown from then on, not what was run. */
const REVISIONS = ['$set', '$patch', '$rewindTo'];
const ENDED = new Set<unknown>(['success', 'error', 'cancelled']);
const NOT_RUN = /^Tool execution (?:blocked|denied|for .{1,200} denied)/;
/** How an error comes back when a hook has added to it. */
const BLOCKED_RESULT = /^Tool result blocked: /;
const CUT_NOTICE = /^Output too large\. Showing first .*\n/;
const WORKSPACE = /\*\*Workspace Directories:\*\*\n +- (.+)|^I'm currently working in the directory: (.+)/m;
const NOT_TYPED = /^(?:<session_context>|This is the Gemini CLI\.|System: |Please continue\.$)/;

export const transcripts: TranscriptFormat = {
  folders: (host) => [join(geminiFolder(host), 'tmp')],
  recognises: (row) => isHeader(row) || (row.type === 'gemini' && typeof row.id === 'string'),
  // Older versions keep the session as one object, or set all its messages anew.
  rowsIn: (row) => (isJsonObject(row.$set) ? row.$set : row).messages,
  openReader,
  subagentPaths: (file, session) => (/^[\w-]+$/.test(session) ? [join(dirname(file), session)] : []),
};

function isHeader(row: JsonObject): boolean {
  return typeof row.sessionId === 'string' && typeof row.projectHash === 'string';
}

function openReader(name: string, file: string): RowReader {
  const open = new OpenCalls<true>();
  // A message is written again, whole, each time that something is added to it.
  const given = new Seen();
  let origin: Origin = { session: name, cwd: projectOf(file), at: 0 };

  const introduce = ({ sessionId, kind, directories }: JsonObject): void => {
    const [folder] = [directories].flat();
    const own = String(sessionId);
    const whose = kind === 'subagent' ? { session: basename(dirname(file)), subagent: own } : { session: own };
    origin = { ...origin, ...whose, cwd: origin.cwd || (typeof folder === 'string' ? folder : '') };
  };

  const readCalls = (row: JsonObject): TranscriptEntry[] =>
    objectsIn(row.toolCalls).flatMap((record) => {
      const { id, name: tool, args, status } = record;
      if (typeof id !== 'string' || typeof tool !== 'string') return [];
      const key = `${textField(row, 'id')} ${id}`;
      if (!ENDED.has(status)) open.add(key, true, 0);
      else open.take(key);
      if (!ENDED.has(status) || !given.add(key)) return [];
      const call = toCall(TOOLS, id, tool, args, origin.cwd);
      const ended = { ...origin, at: timeOfRow(record, origin.at) };
      return callEntry(ended, origin.at, { call, result: recordedResult(call, id, record) });
    });

  const readPrompt = (row: JsonObject): TranscriptEntry[] => {
    const typed = withoutHookContext(responseText(row.displayContent ?? row.content));
    const text = textBefore('\n<hook_context>', typed);
    if (NOT_TYPED.test(text)) {
      const [, listed, named] = WORKSPACE.exec(text) ?? [];
      origin.cwd ||= listed ?? named ?? '';
      return [];
    }
    if (!text || !given.add(`${textField(row, 'id')} ${origin.at}`)) return [];
    if (text.includes('<state_snapshot>')) return [{ type: 'compaction', ...origin }];
    return origin.subagent ? [] : [{ type: 'prompt', ...origin, text }];
  };

  return {
    read(row) {
      if (isHeader(row)) introduce(row);
      if (isHeader(row) || REVISIONS.some((key) => key in row)) return [];
      if (!MESSAGES.has(row.type)) return undefined;
      origin.at = timeOfRow(row, origin.at);
      return row.type === 'user' ? readPrompt(row) : readCalls(row);
    },
    unfinished: () => open.unfinished,
  };
}

/** The rows do not name the folder. A file beside `chats` does; a subagent's transcript lies one level deeper. */
function projectOf(file: string): string {
  const chats = [dirname(file), dirname(dirname(file))].find((folder) => basename(folder) === 'chats');
  return (chats && readTextFile(join(dirname(chats), '.project_root'))?.trim()) || '';
}

function recordedResult(call: Call, id: string, { status, result }: JsonObject): Result {
  // Calls made together may each hold the responses of all.
  const responses = objectsIn(objectsIn(result).map((part) => part.functionResponse));
  const { response } = responses.find((one) => one.id === id) ?? responses[0] ?? {};
  const error = textField(response, 'error');
  if (status === 'cancelled' || NOT_RUN.test(error ?? '')) return { status: 'skipped', output: '' };
  const llmContent = textBefore('\n\n<hook_context>', textField(response, 'output') ?? '').replace(CUT_NOTICE, '');
  if (status !== 'error' && error === undefined) return resultOf(call, { llmContent });
  const message = textBefore('\n\n[unloop] ', error ?? llmContent).replace(BLOCKED_RESULT, '');
  return resultOf(call, { llmContent, error: { message } });
}
