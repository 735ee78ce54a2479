import { join } from 'node:path';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import { responseText, textField } from '../payload.ts';
import { type Origin, type RowReader, type TranscriptEntry, type TranscriptFormat, timeOfRow } from '../transcript.ts';
import { isFromUser } from './events.ts';
import { codexFolder } from './folder.ts';
import { wrapped } from './transcript-bare.ts';
import { RolloutCalls } from './transcript-pairing.ts';

const ROWS_WITH_CALLS = new Set<unknown>(['session_meta', 'turn_context', 'response_item', 'event_msg', 'compacted']);
const ROWS_WITHOUT_CALLS = new Set<unknown>([
  'inter_agent_communication_metadata',
  'token_usage_record',
  'world_state',
]);

export const transcripts: TranscriptFormat = {
  folders: (host) => ['sessions', 'archived_sessions'].map((name) => join(codexFolder(host), name)),
  recognises: (row) => (ROWS_WITH_CALLS.has(row.type) && isJsonObject(row.payload)) || wrapped(row) !== undefined,
  openReader,
};

function openReader(name: string): RowReader {
  const calls = new RolloutCalls();
  let origin: Origin = { session: name, cwd: '', at: 0 };
  let isIntroduced = false;
  let lastPrompt: { text: string; form: unknown } | undefined;

  const introduce = (meta: JsonObject): void => {
    // A fork goes on with a copy of its parent's rows, the first included.
    if (isIntroduced) return;
    isIntroduced = true;
    const thread = textField(meta, 'id') ?? name;
    const session = textField(meta, 'session_id') ?? parentOf(meta) ?? thread;
    origin = { ...origin, session, subagent: thread === session ? undefined : thread };
    calls.hasRecords = meta.history_mode === 'paginated';
  };

  /** A version may write one prompt in both forms. */
  const prompt = (text: string, form: unknown): TranscriptEntry[] => {
    const isEcho = lastPrompt?.text === text && lastPrompt.form !== form;
    lastPrompt = isEcho ? undefined : { text, form };
    return text && !isEcho && !origin.subagent && isFromUser(text) ? [{ type: 'prompt', ...origin, text }] : [];
  };

  const readEvent = ({ type, item, message }: JsonObject): TranscriptEntry[] | undefined => {
    if (type === 'user_message' && typeof message === 'string') return prompt(message, type);
    if (type !== 'item_completed' || !isJsonObject(item)) return [];
    return item.type === 'UserMessage' ? prompt(responseText(item), type) : calls.readRecord(item, origin);
  };

  return {
    read(row, size) {
      const { type, payload } = wrapped(row) ?? row;
      if (!ROWS_WITH_CALLS.has(type) || !isJsonObject(payload)) return ROWS_WITHOUT_CALLS.has(type) ? [] : undefined;
      origin.at = timeOfRow(row, origin.at);
      if (type === 'response_item') return calls.readMessage(payload, origin, size);
      if (type === 'event_msg') return readEvent(payload);
      if (type === 'compacted') return [{ type: 'compaction', ...origin }];
      if (type === 'session_meta') introduce(payload);
      origin.cwd = textField(payload, 'cwd') || origin.cwd;
      return [];
    },
    unfinished: () => calls.unfinished,
  };
}

/** How versions without `session_id` name a subagent's parent. */
function parentOf({ source }: JsonObject): string | undefined {
  const subagent = isJsonObject(source) && source.subagent;
  return textField(isJsonObject(subagent) && subagent.thread_spawn, 'parent_thread_id');
}
