import type { JsonObject } from '../../text/index.ts';
import { responseText } from '../payload.ts';

// Until September 2025 a rollout was a header and then the model's own items, with no `payload` around them.

const CALL_ITEMS = new Set<unknown>([
  ...['function_call', 'custom_tool_call', 'local_shell_call'],
  ...['function_call_output', 'custom_tool_call_output'],
]);
const FOLDER = /<cwd>([^<\n]+)<\/cwd>|^Current working directory: (.+)/m;
const NOT_TYPED = /^\s*<(?:environment_context|user_instructions)>/;

/** Such a row as later versions write it. Undefined for any other. */
export function wrapped(row: JsonObject): JsonObject | undefined {
  const { type } = row;
  if (row.payload !== undefined) return undefined;
  const isHeader = type === undefined && typeof row.id === 'string' && typeof row.timestamp === 'string';
  if (isHeader && ('instructions' in row || 'git' in row || Object.keys(row).length === 2)) {
    return { type: 'session_meta', payload: row };
  }
  if (CALL_ITEMS.has(type) && typeof row.call_id === 'string') return { type: 'response_item', payload: row };
  if (type === 'message' && row.role === 'user' && Array.isArray(row.content)) return userRow(responseText(row));
  const isAnswer = type === 'message' && row.role === 'assistant' && Array.isArray(row.content);
  const isThought = type === 'reasoning' && Array.isArray(row.summary);
  return isAnswer || isThought || row.record_type === 'state' ? { type: 'response_item', payload: {} } : undefined;
}

/** The folder is only in a message that Codex writes as the user. */
function userRow(text: string): JsonObject {
  if (!NOT_TYPED.test(text)) return { type: 'event_msg', payload: { type: 'user_message', message: text } };
  const [, tagged, labelled] = FOLDER.exec(text) ?? [];
  return { type: 'turn_context', payload: { cwd: tagged ?? labelled } };
}
