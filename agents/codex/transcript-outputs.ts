import type { Call, Result } from '../../detector/index.ts';
import { isJsonObject, tryParseJson } from '../../text/index.ts';
import { textField } from '../payload.ts';
import { itemResult } from './calls.ts';

const HEADER_LENGTH = 400;
const HEADER_END = /^Output:\n?/m;
const EXIT_CODE = /^(?:Exit code: |Process exited with code )(-?\d{1,10})$/m;
const RUNNING = /^Process running with session ID (\d{1,20})$/m;
const NOT_RUN = /^aborted|rejected by user|^Command blocked by PreToolUse hook|^Tool call blocked|\bRejected\(/;
const PATCH_REJECTED = /apply_patch verification failed|^invalid (?:patch|hunk)/im;

/** What a command's output says, in any of the forms that Codex has shown it to the model. */
export interface Output {
  text: string;
  exitCode?: number;
  /** The command is still running, and is polled under this id. */
  process?: string;
}

export function readOutput(shown: string): Output {
  const object = shown.startsWith('{') ? tryParseJson(shown) : undefined;
  if (isJsonObject(object) && typeof object.output === 'string') {
    const { exit_code: exitCode } = isJsonObject(object.metadata) ? object.metadata : object;
    const process = typeof object.session_id === 'number' ? String(object.session_id) : undefined;
    return typeof exitCode === 'number' ? { text: object.output, exitCode } : { text: object.output, process };
  }
  const end = HEADER_END.exec(shown.slice(0, HEADER_LENGTH));
  if (!end) return { text: shown };
  const header = shown.slice(0, end.index);
  const exitCode = EXIT_CODE.exec(header)?.[1];
  return {
    text: shown.slice(end.index + end[0].length),
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
    process: RUNNING.exec(header)?.[1],
  };
}

/** The result of a call that has no record of its own: any call in a legacy thread, and a rejected patch. */
export function outputResult(call: Call, { text, exitCode }: Output): Result {
  if (exitCode !== undefined) {
    const item = { id: call.id, status: exitCode === 0 ? 'completed' : 'failed', stderr: undefined };
    return itemResult({ ...item, exit_code: exitCode, aggregated_output: text });
  }
  if (NOT_RUN.test(text.slice(0, HEADER_LENGTH))) return { status: 'skipped', output: text };
  if (call.kind === 'edit') return { status: text.startsWith('Success') ? 'ok' : 'failed', output: text };
  if (call.kind === 'shell') return { status: 'unknown', output: text };
  const answer = text.startsWith('{') ? tryParseJson(text) : undefined;
  const hasFailed = (isJsonObject(answer) && answer.isError === true) || text.startsWith('tool call error');
  return { status: hasFailed ? 'failed' : 'ok', output: text };
}

/** The complaint about a patch in what a script printed or threw. */
export function patchRejection(shown: string): string | undefined {
  const start = shown.search(PATCH_REJECTED);
  return start < 0 ? undefined : shown.slice(start);
}

/** An output is one string, or a script's list of printed blocks. */
export function shownBlocks(output: unknown): string[] {
  if (Array.isArray(output)) return output.flatMap((block) => textField(block, 'text') ?? []);
  return [typeof output === 'string' ? output : (textField(output, 'content') ?? '')];
}
