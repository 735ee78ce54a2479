import type { FinishedCall } from '../detector/call.ts';
import { mayHideFailure } from '../detector/failure/masking.ts';
import { judge } from '../detector/failure/verdict.ts';
import { readShellLine } from '../detector/shell/line.ts';
import { openRecallState } from './recall/state.ts';
import type { Occasion } from './step.ts';

/**
 * Whether no step can have a note for this event, which is true of most. A step that learns to speak on a plain
 * success must be ruled out here: the tests check that of every event that they send.
 */
export function isUneventful({ event, agent, config, sessionFolder }: Occasion): boolean {
  if (agent.settle || config.reviewer.backend !== 'off') return false;
  const isPlain =
    event.type === 'before' ? config.mode !== 'block' : event.type === 'after' && event.calls.every(isPlainSuccess);
  if (!isPlain) return false;
  const { isBriefOwed, recalled } = openRecallState(sessionFolder).read();
  return !isBriefOwed && !recalled.some(({ delivery }) => delivery === 'owed');
}

/** A change may close an oscillation, or overfill the memory index. */
function isPlainSuccess({ call, result }: FinishedCall): boolean {
  if (call.kind === 'edit' || judge(call, result)) return false;
  if (call.kind !== 'shell') return true;
  const line = readShellLine(call.command);
  return line.effect !== 'change' && !mayHideFailure(line, result);
}
