import { mayComplain, readShellLine } from '../../../detector/index.ts';
import type { Observed } from '../../step.ts';

/** Whether a call has failed, or may have behind a hidden exit code, where a known error settles it. */
export function hasFailed(observed: Observed): boolean {
  return observed.attempt.outcome === 'failed' || isSuspect(observed);
}

/** A run with a hidden exit code and error words in no known format. It has failed if it prints a lesson's error. */
export function isSuspect({ attempt, call, result }: Observed): boolean {
  const isUndecided = attempt.isUnproven || (attempt.outcome === 'unknown' && attempt.failure !== undefined);
  return isUndecided && call?.kind === 'shell' && mayComplain(readShellLine(call.command), result.output);
}
