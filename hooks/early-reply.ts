import { type FinishedCall, judge, mayHideFailure, readShellLine } from '../detector/index.ts';
import type { EventContext } from './step.ts';
import { STEPS } from './steps/index.ts';

/** Whether no step can have a note for this event, which is true of most tool calls. */
export function isUneventful(context: EventContext): boolean {
  const { event, agent, config } = context;
  // With `settle`, any event may reveal that an earlier call failed.
  if (agent.settle || (event.type !== 'before' && event.type !== 'after')) return false;
  if (event.type === 'after' && event.jobEnds?.length) return false;
  const calls = event.type === 'after' ? event.calls : [];
  const preview = {
    ...context,
    mayHaveFailed: calls.some(mayHaveFailed),
    isChange: calls.some(isChange),
    mayBeRefused: event.type === 'before' && config.mode === 'block',
  };
  return !Object.values(STEPS).some((step) => step.maySpeakOnCall(preview));
}

function mayHaveFailed({ call, result }: FinishedCall): boolean {
  if (judge(call, result)) return true;
  return call.kind === 'shell' && mayHideFailure(readShellLine(call.command), result);
}

function isChange({ call }: FinishedCall): boolean {
  return call.kind === 'edit' || (call.kind === 'shell' && readShellLine(call.command).effect === 'change');
}
