import { printsOthersText } from '../../detector/failure/masking.ts';
import { ERROR_WORDS } from '../../detector/failure/verdict.ts';
import { headAndTail } from '../../detector/head-and-tail.ts';
import { isActive, readShellLine } from '../../detector/shell/line.ts';
import type { Observed } from '../step.ts';

const SEARCHED_CHARACTERS = 8192;

/** A run whose exit code is hidden and whose output complains in no known format. A lesson's error settles it. */
export function isSuspect({ attempt, call, result }: Observed): boolean {
  const isUndecided = attempt.isUnproven || (attempt.outcome === 'unknown' && attempt.failure !== undefined);
  if (!isUndecided || call?.kind !== 'shell') return false;
  const output = headAndTail(result.output, SEARCHED_CHARACTERS);
  const line = readShellLine(call.command);
  return ERROR_WORDS.test(output) && line.commands.some(isActive) && !printsOthersText(line, output);
}
