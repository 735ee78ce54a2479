import type { Call, Result } from '../../detector/index.ts';
import { isJsonObject, tryParseJson } from '../../text/index.ts';
import { responseText, textField } from '../payload.ts';
import { exited, success, type Toolset } from '../toolset.ts';

export const TOOLS: Toolset = {
  shell: ['Shell'],
  edit: ['Write', 'Edit', 'StrReplace', 'Delete'],
  read: ['Read', 'Grep', 'Glob', 'List'],
  isMcp: (tool) => tool.startsWith('MCP:'),
  fields: {
    folder: ['working_directory', 'cwd'],
    path: ['file_path', 'path'],
    before: ['old_string'],
    after: ['new_string', 'content', 'contents'],
  },
};

/** `tool_output` is JSON text; a shell's holds its exit code and streams. */
export function reportedResult(call: Call, toolOutput: unknown): Result {
  const value = typeof toolOutput === 'string' ? (tryParseJson(toolOutput) ?? toolOutput) : toolOutput;
  const { exitCode, isError } = isJsonObject(value) ? value : { exitCode: undefined, isError: false };
  const streams = ['output', 'stdout', 'stderr'].flatMap((name) => textField(value, name) || []);
  const output = streams.join('\n') || responseText(value);
  if (isError) return { status: 'failed', output };
  if (call.kind !== 'shell') return success(call, output);
  return typeof exitCode === 'number' ? exited(exitCode, output) : { status: 'unknown', output };
}
