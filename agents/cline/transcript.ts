import { basename, dirname, join } from 'node:path';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import { objectsIn, responseText, textField } from '../payload.ts';
import { readSettings } from '../sites.ts';
import {
  callEntry,
  type Origin,
  type RowReader,
  type TranscriptEntry,
  type TranscriptFormat,
  timeOr,
} from '../transcript.ts';
import { OpenCalls } from '../transcripts/open-calls.ts';
import { finishedCalls } from './calls.ts';
import { isFromUser } from './events.ts';
import { sessionsFolder } from './folder.ts';

const INPUT_TAGS = /^<user_input\b[^>]{0,200}>|<\/user_input>$/g;
const WORKING_FOLDER = /Working Directory: (.+)/i;

interface Begun {
  name: string;
  input: unknown;
  startedAt: number;
}

export const transcripts: TranscriptFormat = {
  folders: (host) => [sessionsFolder(host)],
  recognises: isSession,
  rowsIn: (row) => row.messages,
  openReader,
  subagentPaths: (file, session) => (basename(dirname(file)) === session ? [dirname(file)] : []),
};

function isSession(row: JsonObject): boolean {
  return typeof row.sessionId === 'string' && typeof row.agent === 'string' && Array.isArray(row.messages);
}

function openReader(_name: string, file: string): RowReader {
  const open = new OpenCalls<Begun>();
  let origin: Origin = { session: '', cwd: '', at: 0 };

  const readBlock = (block: JsonObject): TranscriptEntry[] => {
    const { type, id, name, input } = block;
    if (type === 'tool_use' && typeof id === 'string' && typeof name === 'string') {
      open.add(id, { name, input, startedAt: origin.at }, 0);
    }
    const callId = textField(block, 'tool_use_id') ?? '';
    const begun = type === 'tool_result' && open.take(callId);
    if (!begun) return [];
    const record = { ...begun, id: callId, output: block.content, isError: block.is_error === true };
    return finishedCalls(record, origin.cwd).map((finished) => callEntry(origin, begun.startedAt, finished));
  };

  return {
    read(row) {
      if (isSession(row)) {
        origin = originOf(row, file);
        return [];
      }
      if (row.role !== 'user' && row.role !== 'assistant') return undefined;
      origin.at = timeOr(row.ts, origin.at);
      return [...objectsIn(row.content).flatMap(readBlock), ...promptIn(row, origin)];
    },
    unfinished: () => open.unfinished,
  };
}

/** A subagent's file lies in its session's folder. The manifest there names the working folder. */
function originOf(row: JsonObject, file: string): Origin {
  const isLead = row.agent === 'lead';
  const session = isLead ? String(row.sessionId) : basename(dirname(file));
  const manifest = readSettings(join(dirname(file), `${basename(session)}.json`));
  const cwd = textField(manifest, 'cwd') ?? WORKING_FOLDER.exec(textField(row, 'system_prompt') ?? '')?.[1] ?? '';
  return { session, subagent: isLead ? undefined : basename(file, '.messages.json'), cwd, at: 0 };
}

function promptIn(row: JsonObject, origin: Origin): TranscriptEntry[] {
  const { kind, displayRole } = isJsonObject(row.metadata) ? row.metadata : ({} as JsonObject);
  if (kind === 'compaction_summary') return [{ type: 'compaction', ...origin }];
  if (row.role !== 'user' || origin.subagent || displayRole === 'system') return [];
  const text = responseText(row).replace(INPUT_TAGS, '');
  return text && isFromUser(text) ? [{ type: 'prompt', ...origin, text }] : [];
}
