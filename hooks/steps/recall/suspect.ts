import { ERROR_WORDS, isActive, printsOthersText, readShellLine } from '../../../detector/index.ts';
import { headAndTail } from '../../../text/index.ts';
import type { Observed } from '../../step.ts';

const SEARCHED_CHARACTERS = 8192;

/** Whether a call has failed, or may have behind a hidden exit code, where a known error settles it. */
export function hasFailed(observed: Observed): boolean {
  return observed.attempt.outcome === 'failed' || isSuspect(observed);
}

/** A run with a hidden exit code and error words in no known format. It has failed if it prints a lesson's error. */
export function isSuspect({ attempt, call, result }: Observed): boolean {
  const isUndecided = attempt.isUnproven || (attempt.outcome === 'unknown' && attempt.failure !== undefined);
  if (!isUndecided || call?.kind !== 'shell') return false;
  const output = headAndTail(result.output, SEARCHED_CHARACTERS);
  const line = readShellLine(call.command);
  return ERROR_WORDS.test(output) && line.commands.some(isActive) && !printsOthersText(line, output);
}
