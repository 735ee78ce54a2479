import type { Call, FinishedCall, Result } from '../../detector/index.ts';
import { tryParseJson } from '../../text/index.ts';
import { requestedCall } from './transcript-calls.ts';
import { outputResult, patchRejection, readOutput } from './transcript-outputs.ts';

const MAX_CALLS = 64;
const TOOL_CALL = /\btools\.(exec_command|apply_patch)\(/;
const PATCH_START = /["'`]\*\*\* Begin Patch/g;
const COMMAND_KEY = /\bcmd["']?\s{0,8}:\s{0,8}(?=["'`])/;
const FOLDER_KEY = /\bworkdir["']?\s{0,8}:\s{0,8}(?=["'`])/;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\n': '' };

/** In code mode the model sends JavaScript, which calls the tools. It is never run here: only its literals are read. */
export interface Script {
  id: string;
  source: string;
  cwd: string;
  /** How many of its patches have a record of their own. */
  recordedPatches: number;
}

/**
 * The calls of a finished script that left no record: a rejected patch, and in a legacy thread every call.
 * Their own ids are not in the rollout, so they are numbered under the script's.
 */
export function unrecordedCalls(script: Script, shown: string[], hasRecords: boolean): FinishedCall[] {
  const rejection = patchRejection(shown.join('\n'));
  if (hasRecords && !rejection) return [];
  const calls = callsIn(script);
  const patches = calls.filter((call) => call.kind === 'edit');
  // A rejection throws, so it belongs to the first patch with no record; with no records, the last is the best guess.
  const rejected = rejection && (hasRecords ? patches[script.recordedPatches] : patches.at(-1));
  const failure: Result = { status: 'failed', output: rejection ?? '' };
  if (hasRecords) return rejected ? [{ call: rejected, result: failure }] : [];

  const outputs = shown.map(readOutput).filter(({ exitCode, process }) => exitCode !== undefined || process);
  const commands = calls.length - patches.length;
  // A script prints what it likes: outputs are matched to commands only when there is no doubt.
  if (outputs.length !== commands) {
    outputs.length = 0;
    if (commands === 1) outputs.push({ text: readOutput(shown.join('')).text });
  }
  return calls.map((call) => {
    if (call.kind !== 'edit') return { call, result: outputResult(call, outputs.shift() ?? { text: '' }) };
    return { call, result: call === rejected ? failure : { status: 'ok', output: '' } };
  });
}

function callsIn({ id, source, cwd }: Script): Call[] {
  const [, ...parts] = source.split(TOOL_CALL, 2 * MAX_CALLS + 1);
  const calls: Call[] = [];
  // A patch is often put in a variable first, so patches are taken in order from the whole script.
  const patchStarts = source.matchAll(PATCH_START);
  for (let index = 0; index + 1 < parts.length; index += 2) {
    const [tool = '', rest = ''] = parts.slice(index, index + 2);
    const callId = calls.length === 0 ? id : `${id}#${calls.length + 1}`;
    if (tool === 'apply_patch') {
      const start = patchStarts.next().value?.index;
      if (start !== undefined) calls.push(requestedCall(callId, tool, literalAt(source, start), cwd));
    } else {
      const input = { cmd: valueOfKey(rest, COMMAND_KEY), workdir: valueOfKey(rest, FOLDER_KEY) };
      if (input.cmd !== undefined) calls.push(requestedCall(callId, tool, input, cwd));
    }
  }
  return calls;
}

function valueOfKey(source: string, key: RegExp): string | undefined {
  const found = key.exec(source);
  return found ? literalAt(source, found.index + found[0].length) : undefined;
}

/** The string whose opening quote is at `start`. */
function literalAt(source: string, start: number): string {
  let end = start + 1;
  while (end < source.length && source[end] !== source[start]) end += source[end] === '\\' ? 2 : 1;
  const body = source.slice(start + 1, end);
  const parsed = tryParseJson(`"${body}"`);
  return typeof parsed === 'string' ? parsed : body.replace(/\\(.)/gs, (_, letter) => ESCAPES[letter] ?? letter);
}
