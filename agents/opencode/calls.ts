import type { Call, Result } from '../../detector/index.ts';
import { isJsonObject } from '../../text/index.ts';
import { responseText, textField } from '../payload.ts';
import { exited, success, type Toolset } from '../toolset.ts';

export const TOOLS: Toolset = {
  shell: ['bash', 'shell'],
  edit: ['edit', 'write', 'apply_patch', 'patch'],
  read: ['read', 'grep', 'glob', 'list'],
  isMcp: (tool) => tool.includes('_'),
  fields: {
    folder: ['workdir'],
    path: ['filePath', 'path'],
    before: ['oldString'],
    after: ['newString', 'content'],
    patch: ['patchText'],
  },
};

const NOT_RUN =
  /^(?:Error: )?(?:The user (?:rejected|dismissed|has specified a rule)|Tool execution aborted|Cancelled|\[unloop\] )/;
const REMARKS_OPEN = '<shell_metadata>';

/** From what `tool.execute.after` is given: a built-in tool's output and metadata, or an MCP result. */
export function completedResult(call: Call, response: unknown): Result {
  const text = textField(response, 'output') ?? responseText(response);
  const { metadata, isError } = isJsonObject(response) ? response : { metadata: undefined, isError: false };
  if (isError) return { status: 'failed', output: text };
  if (call.kind !== 'shell') return success(call, text);
  const exitCode = isJsonObject(metadata) ? metadata.exit : undefined;
  if (typeof exitCode === 'number') return exited(exitCode, text === '(no output)' ? '' : text);
  if (isJsonObject(metadata) && metadata.timeout === true) return { status: 'failed', output: text };
  // With no exit code, OpenCode's own remarks after the output say what ended the command.
  const remarks = text.includes(REMARKS_OPEN) ? text.slice(text.lastIndexOf(REMARKS_OPEN)) : '';
  if (remarks.includes('User aborted')) return { status: 'skipped', output: '' };
  return { status: remarks.includes('exceeding timeout') ? 'failed' : 'unknown', output: text };
}

export function errorResult(error: string): Result {
  return { status: NOT_RUN.test(error) ? 'skipped' : 'failed', output: error };
}
