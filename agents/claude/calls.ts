import type { Call, FileEdit, Result } from '../../detector/index.ts';
import { isJsonObject } from '../../text/index.ts';
import { objectsIn, responseText, textField } from '../payload.ts';
import { runningResult } from './jobs.ts';

const SHELL_TOOLS = new Set(['Bash', 'PowerShell']);
const EDIT_TOOLS = new Set(['Edit', 'MultiEdit', 'Write', 'NotebookEdit']);
const READ_TOOLS = new Set(['Read', 'Grep', 'Glob', 'LS', 'NotebookRead']);

const EXIT_CODE_LINE = /^Exit code (-?\d{1,10})(?:\n|$)/;
const REJECTION_OPEN = '<tool_use_error>';
const REJECTION_CLOSE = '</tool_use_error>';

/** How Claude Code words a call that the user, a permission rule or a hook stopped. */
const NOT_RUN = [
  /^Permission (?:to use|for this)/,
  /^Claude requested permissions? to/,
  /^The user doesn't want to/,
  /^\[Request interrupted by user/,
  /^PreToolUse:\S+ hook/,
  /^Cancelled: /,
  /^Sibling tool call errored/,
  /denied by your permission settings/,
  / was blocked\. For security/,
  / (?:needs|requires?) approval/,
];
const NOT_RUN_HEAD = 400;
/** Errors of Claude Code's own that come with neither an exit code nor tags. */
const OWN_ERROR =
  /^(?:Command (?:timed out|exited|failed)|\w{0,20}Error: |E[A-Z]{3,}:|spawn |File (?:has|does) |String (?:not|to) |Cell )/;
/** Before 2.0.30, a failed command's result is its output alone. */
const WITHOUT_EXIT_CODES = /^(?:[01]\.|2\.0\.[12]?\d$)/;

export function toCall(id: string, tool: string, input: unknown, cwd: string): Call {
  const command = textField(input, 'command');
  const path = textField(input, 'file_path') ?? textField(input, 'notebook_path') ?? textField(input, 'path');
  if (SHELL_TOOLS.has(tool) && command !== undefined) {
    const leavesSandbox = isJsonObject(input) && input.dangerouslyDisableSandbox === true;
    return { id, tool, cwd, kind: 'shell', command, ...(leavesSandbox && { leavesSandbox }) };
  }
  if (EDIT_TOOLS.has(tool) && path !== undefined) return { id, tool, cwd, kind: 'edit', edits: toEdits(path, input) };
  if (READ_TOOLS.has(tool)) return { id, tool, cwd, kind: 'read', path, input };
  return { id, tool, cwd, kind: tool.startsWith('mcp__') ? 'mcp' : 'other', input };
}

function toEdits(path: string, input: unknown): FileEdit[] {
  const parts = isJsonObject(input) && Array.isArray(input.edits) ? objectsIn(input.edits) : [input];
  return parts.map((part) => ({
    path,
    before: textField(part, 'old_string'),
    after: textField(part, 'new_string') ?? textField(part, 'content') ?? textField(part, 'new_source') ?? '',
  }));
}

/** From the structured response of a call that Claude Code counts as a success. */
export function successResult(call: Call, response: unknown): Result {
  // The responses of edits and reads hold whole files, which say nothing about the outcome.
  if (call.kind === 'edit' || call.kind === 'read') return { status: 'ok', output: '' };
  if (call.kind !== 'shell') return { status: 'ok', output: responseText(response) };
  const output = isJsonObject(response)
    ? [textField(response, 'stdout'), textField(response, 'stderr')].filter(Boolean).join('\n')
    : responseText(response);
  const isInterrupted = isJsonObject(response) && response.interrupted === true;
  return runningResult(call, response, output) ?? { status: isInterrupted ? 'skipped' : 'ok', output };
}

/** From the text that the model is shown for a call that did not succeed. `version` is Claude Code's, if known. */
export function failureResult(call: Call, text: string, version = ''): Result {
  const exit = EXIT_CODE_LINE.exec(text);
  const output = exit ? text.slice(exit[0].length) : withoutRejectionTags(text);
  if (exit && !output.startsWith('[Request interrupted by user')) {
    return { status: 'failed', exitCode: Number(exit[1]), output };
  }
  const [firstLine = ''] = output.slice(0, NOT_RUN_HEAD).split('\n');
  const isRefused = NOT_RUN.some((pattern) => pattern.test(firstLine)) || isTypedRefusal(call, text, version);
  return { status: isRefused ? 'skipped' : 'failed', output };
}

/** Version 2.0 gives only the reason that the user typed. It is told by lacking the form of that tool's failures. */
function isTypedRefusal(call: Call, text: string, version: string): boolean {
  if (looksFailed(call, text) || OWN_ERROR.test(text)) return false;
  if (call.kind === 'shell') return !WITHOUT_EXIT_CODES.test(version);
  return call.kind === 'edit' && version.startsWith('2.0.');
}

/** A batch carries no error flag, so only these two forms are known to be failures. */
export function looksFailed(call: Call, text: string): boolean {
  return text.startsWith(REJECTION_OPEN) || (call.kind === 'shell' && EXIT_CODE_LINE.test(text));
}

function withoutRejectionTags(text: string): string {
  return text.startsWith(REJECTION_OPEN) ? text.slice(REJECTION_OPEN.length).replace(REJECTION_CLOSE, '') : text;
}
