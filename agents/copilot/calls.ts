import { readFileSync, statSync } from 'node:fs';
import { type Call, inBackground, type JobEnd, type Result } from '../../detector/index.ts';
import { textField } from '../payload.ts';
import { exited, success, type Toolset } from '../toolset.ts';

export const TOOLS: Toolset = {
  shell: ['bash', 'powershell'],
  edit: ['edit', 'create', 'apply_patch'],
  read: ['view', 'grep', 'rg', 'glob'],
  isMcp: (tool) => tool.includes('-'),
  fields: { path: ['path'], before: ['old_str'], after: ['new_str', 'file_text'], patch: ['input', 'patch'] },
};

/** The end of a command that outlasted its call is told to one of these. */
const SHELL_READERS = new Set(['read_bash', 'read_powershell', 'write_bash', 'write_powershell']);
const EXIT_TRAILER = /\n?<(?:shellId: [^<>\n]{1,100} completed|exited) with exit code (-?\d{1,10})>$/;
const UNFINISHED_TRAILER = /<command [^<>\n]{0,100}(?:background|still running)[^<>]{0,400}>$/;
const SHELL_ID = /(?:shellId|id): ([^\s<>]+)/;
const TRAILER_LENGTH = 600;
const SAVED_OUTPUT = /^Output too large to read at once \([^)\n]{1,20}\)\. Saved to: (.{1,1000}\.txt)\n/;
const SAVED_OUTPUT_NAME = /[\\/]\d+-copilot-tool-output-[\w-]+\.txt$/;
const MAX_SAVED_BYTES = 8 * 1024 * 1024;
const NOT_RUN = /^(?:Permission (?:to run this tool was )?denied(?: due to| and could)|Denied by |The user rejected )/;

/** Copilot calls a command a success whatever its exit code, which is only in the last line of the text. */
export function reportedResult(call: Call, resultType: string | undefined, text: string): Result {
  if (resultType === 'failure') return failureResult(text);
  if (resultType === 'denied' || resultType === 'rejected') return { status: 'skipped', output: '' };
  if (call.kind !== 'shell' && !SHELL_READERS.has(call.tool)) return success(call, text);
  const end = text.slice(-TRAILER_LENGTH);
  const exit = EXIT_TRAILER.exec(end);
  if (exit) return exited(Number(exit[1]), wholeOutput(text.slice(0, -exit[0].length)));
  const unfinished = UNFINISHED_TRAILER.exec(end)?.[0];
  const job = call.kind === 'shell' ? SHELL_ID.exec(unfinished ?? '')?.[1] : undefined;
  // Copilot's wait is no time limit: every slow command is handed back after it.
  return job ? inBackground(job, text) : { status: unfinished ? 'skipped' : 'unknown', output: text };
}

/** The exit code that a reader reports is that of the command which it read, and not its own. */
export function withJobEnd(call: Call, result: Result): { result: Result; jobEnds: JobEnd[] } {
  const { exitCode, output } = result;
  if (!SHELL_READERS.has(call.tool) || !('input' in call) || exitCode === undefined) return { result, jobEnds: [] };
  const job = textField(call.input, 'shellId') ?? '';
  return { result: { status: 'skipped', output: '' }, jobEnds: [{ job, exitCode, output }] };
}

export function failureResult(error: string): Result {
  return { status: NOT_RUN.test(error) ? 'skipped' : 'failed', output: error };
}

/** Of a long output the payload has only the first 500 characters, in which different failures look alike. */
function wholeOutput(text: string): string {
  const file = SAVED_OUTPUT.exec(text)?.[1];
  if (!file || !SAVED_OUTPUT_NAME.test(file)) return text;
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= MAX_SAVED_BYTES ? readFileSync(file, 'utf8') : text;
  } catch {
    return text;
  }
}
