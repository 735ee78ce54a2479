import type { Call, FinishedCall, Result } from '../../detector/index.ts';
import { isJsonObject, type JsonObject, tryParseJson } from '../../text/index.ts';
import { objectsIn, responseText, textField } from '../payload.ts';
import { exited, success, type Toolset, toCall } from '../toolset.ts';

const TOOLS: Toolset = {
  shell: ['run_commands'],
  edit: ['editor', 'apply_patch'],
  read: ['read_files', 'search_codebase'],
  isMcp: (tool) => tool.includes('__'),
  fields: { path: ['path'], before: ['old_text'], after: ['new_text'], patch: ['input'] },
};

/** Tools that take a list, and the argument that each entry's `query` stands for. */
const LIST_TOOLS = new Map([
  ['run_commands', 'command'],
  ['read_files', 'path'],
  ['search_codebase', 'query'],
]);

const EXIT_ERROR = /^Command exited with code (-?\d{1,10})$/;
const EXIT_HEADER = /^\[Command exited with code -?\d{1,10}\]\n?/;
/** How Cline words a call that the user or a policy stopped. */
const NOT_RUN = /Command was aborted$|NOT a tool or system failure|is disabled by policy/;
/** What the editor extension makes of an output that is no string. */
const LOST_OUTPUT = /^\[object Object\](?:,|$)/;

export interface ToolRecord {
  id: string;
  name: string;
  input: unknown;
  /** A value, or its JSON text. */
  output: unknown;
  isError: boolean;
}

/** One call of Cline's can run several commands. Each counts by itself, with its own outcome. */
export function finishedCalls(record: ToolRecord, cwd: string): FinishedCall[] {
  const { id, name, input, output: given, isError } = record;
  if (typeof given === 'string' && LOST_OUTPUT.test(given)) return callsWithoutOutput(record, cwd);
  const parsed = typeof given === 'string' ? tryParseJson(given) : undefined;
  const output = typeof parsed === 'object' ? parsed : given;
  const argument = LIST_TOOLS.get(name);
  if (argument && Array.isArray(output)) {
    return objectsIn(output).map((entry, index) => {
      // A read keeps its whole input, so that paging through a file is not taken for a repeat.
      const own = { [argument]: entry.query, ...(name === 'read_files' && { input }) };
      const call = toCall(TOOLS, `${id}/${index}`, name, own, cwd);
      return { call, result: resultOf(call, entry, false) };
    });
  }
  const call = toCall(TOOLS, id, name, withInsertionAsEdit(input), cwd);
  return [{ call, result: resultOf(call, isJsonObject(output) ? output : { result: output }, isError) }];
}

/** What was run is known, but not how it went: Cline calls a failed command a success too. */
function callsWithoutOutput({ id, name, input, isError }: ToolRecord, cwd: string): FinishedCall[] {
  const listed = textField(input, 'commands');
  const commands = listed === undefined ? [] : [tryParseJson(listed) ?? listed].flat();
  const calls =
    commands.length > 0
      ? commands.map((command, index) => toCall(TOOLS, `${id}/${index}`, name, { command }, cwd))
      : [toCall(TOOLS, id, name, withInsertionAsEdit(input), cwd)];
  return calls.map((call) => ({ call, result: { status: isError ? 'failed' : 'unknown', output: '' } }));
}

/** Cline reports the call as a success even when the work failed, which only the output's own flag tells. */
function resultOf(call: Call, output: JsonObject, isError: boolean): Result {
  const text = responseText(output.result ?? output);
  const error = textField(output, 'error') ?? '';
  if (!isError && !output.isError && output.success !== false) return success(call, text);
  const exit = EXIT_ERROR.exec(error);
  if (exit) return exited(Number(exit[1]), text.replace(EXIT_HEADER, '').replace('\n[stderr]\n', ''));
  return { status: NOT_RUN.test(error) ? 'skipped' : 'failed', output: [error, text].filter(Boolean).join('\n') };
}

/** Without old text, the editor writes the whole file unless it is given a line to insert at. */
function withInsertionAsEdit(input: unknown): unknown {
  return isJsonObject(input) && input.insert_line ? { ...input, old_text: '' } : input;
}
