import type { Call, Result } from '../../detector/index.ts';
import { isJsonObject } from '../../text/index.ts';
import { responseText, textField } from '../payload.ts';
import { exited, success, type Toolset } from '../toolset.ts';

export const TOOLS: Toolset = {
  shell: ['run_shell_command'],
  edit: ['replace', 'write_file'],
  read: ['read_file', 'read_many_files', 'list_directory', 'grep_search', 'search_file_content', 'glob'],
  isMcp: (tool) => tool.startsWith('mcp_'),
  fields: {
    folder: ['dir_path'],
    path: ['file_path', 'dir_path'],
    before: ['old_string'],
    after: ['new_string', 'content'],
  },
};

const WRAPPER_OPEN = /^<untrusted_context[^>\n]{0,100}>\n/;
const WRAPPER_CLOSE = '\n</untrusted_context>';
const OUTPUT_LABEL = 'Output: ';
/** The lines that follow a command's output, each optional, in this order. */
const TRAILER =
  /(?:\nExit Code: (-?\d+))?(?:\nSignal: (\w+))?(?:\nBackground PIDs: [\d, ]+)?(?:\nProcess Group PGID: \d+)?$/;
const TRAILER_LENGTH = 1000;
const UNFINISHED = /^Command (?:moved to background|is running in background|was cancelled by user)/;
const TIMED_OUT = 'Command was automatically cancelled';

/** The message that Gemini shows the model for a failed call, in place of the call's content. */
export function errorOf(response: unknown): string | undefined {
  return isJsonObject(response) ? textField(response.error, 'message') : undefined;
}

export function resultOf(call: Call, response: unknown): Result {
  const text = unwrapped(responseText(isJsonObject(response) ? response.llmContent : response));
  const error = errorOf(response);
  if (call.kind === 'shell' && UNFINISHED.test(text)) return { status: 'skipped', output: '' };
  if (error !== undefined) return { status: 'failed', output: error };
  return call.kind === 'shell' ? shellResult(text) : success(call, text);
}

/** The exit code is only in the text, and only when it is not 0. */
function shellResult(text: string): Result {
  if (!text.startsWith(OUTPUT_LABEL))
    return { status: text.startsWith(TIMED_OUT) ? 'failed' : 'unknown', output: text };
  const [trailer = '', exitCode, signal] = TRAILER.exec(text.slice(-TRAILER_LENGTH)) ?? [];
  const printed = text.slice(OUTPUT_LABEL.length, text.length - trailer.length);
  const output = printed === '(empty)' ? '' : printed;
  return signal && !exitCode ? { status: 'failed', output } : exited(Number(exitCode ?? 0), output);
}

function unwrapped(text: string): string {
  const open = WRAPPER_OPEN.exec(text)?.[0];
  return open && text.endsWith(WRAPPER_CLOSE) ? text.slice(open.length, -WRAPPER_CLOSE.length) : text;
}
