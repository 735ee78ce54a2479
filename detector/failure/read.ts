import type { Call, Result } from '../call.ts';
import { readShellLine } from '../shell/line.ts';
import { maskVolatile } from './mask.ts';
import { outputLines } from './output-lines.ts';

export interface Failure {
  /** The lines that say what went wrong, in the output's order, without colour. They may hold secrets. */
  lines: string[];
  /** The same lines, one for one, without what varies from run to run. */
  normalised: string[];
  /** Only the output shows it: the call exited 0, or its status is unknown. */
  isMasked: boolean;
}

const VERDICT =
  /^(?:FAIL|FAILED|--- FAIL:|Traceback \(most|fatal:|npm error|error(?:\[\w+\])?:|make.*\*\*\*)|\b[1-9]\d* (?:failed|failing)\b|error TS\d+|: error:|command not found/;
const ERROR = /error|fail|fatal|exception|denied|not found|no such|cannot|panic/i;

/** The failure that a finished call shows, if any. */
export function readFailure(call: Call | undefined, result: Result): Failure | undefined {
  if (result.status === 'skipped') return undefined;
  const isMasked = result.status !== 'failed';
  const line = call?.kind === 'shell' ? readShellLine(call.command) : undefined;
  if (isMasked && (!line || line.effect === 'look' || (result.status === 'ok' && !line.hidesExitCode)))
    return undefined;
  const all = outputLines(result.output);
  if (isMasked && !all.some((text) => VERDICT.test(text))) return undefined;
  const errors = all.filter((text) => VERDICT.test(text) || ERROR.test(text));
  if (line?.effect === 'look' && result.exitCode === 1 && errors.length === 0) return undefined;
  const lines = errors.length > 0 ? errors : all;
  return { lines, normalised: lines.map(maskVolatile), isMasked };
}
