import { type Digest, MINUTE } from '../config/index.ts';
import { type Attempt, findUnchangedFailure, isSameAction, type Signature } from '../detector/index.ts';
import { openSession, type Session } from './session.ts';
import type { EventContext, RecordedEvent } from './step.ts';

/**
 * The failure that this call would repeat unchanged. The count of refusals is what keeps the agent from being
 * trapped by a change that unloop cannot see, such as a server started in another terminal. Once they are used
 * up, only a user who is there to be asked can stop it.
 */
export function findRefusable(session: Session, next: Signature, context: EventContext): Attempt | undefined {
  const { config, agent, now, event } = context;
  if (config.mode !== 'block' || !agent.canRefuse) return undefined;
  const failure = findUnchangedFailure(session.window, next);
  if (!failure || now - failure.at > config.window.maxAgeMinutes * MINUTE) return undefined;
  // Codex reports no end for a command that keeps running, such as the server that the failure asked for.
  const isSomethingRunning = session.pending.some(
    (call) => (call.begunAt ?? 0) >= failure.at && call.effect !== 'look' && !isSameAction(call, next),
  );
  if (isSomethingRunning) return undefined;
  // A message from the user is recorded in the main session, and lifts its subagents' blocks too.
  const root = event.subagent ? openSession(context.rootSessionFolder).read() : session;
  if (root.userSpokeAt >= failure.at) return undefined;
  return hasRefusalsLeft(session, failure, context) || agent.canAsk?.(context.host) ? failure : undefined;
}

/**
 * Counts a refusal, or finds that they are used up and the user decides. A call that the user declines has no result,
 * so its retry is asked about again. Undefined when this call has been refused already, by a second registration.
 */
export function claimBlock(recorded: RecordedEvent): 'refuse' | 'ask' | undefined {
  const { event, refusable, digest, sessionFolder } = recorded;
  if (event.type !== 'before' || !refusable) return undefined;
  const refused = digest(event.call.id);
  return openSession(sessionFolder).update((session) => {
    if (session.ended.includes(refused)) return undefined;
    if (!hasRefusalsLeft(session, refusable, recorded))
      return recorded.agent.canAsk?.(recorded.host) ? 'ask' : undefined;
    const inWindow = Object.entries(session.refusals).filter(([id]) =>
      session.window.attempts.some((a) => a.id === id),
    );
    session.refusals = { ...Object.fromEntries(inWindow), [refusable.id]: (session.refusals[refusable.id] ?? 0) + 1 };
    markRefused(session, refused);
    return 'refuse';
  });
}

/** The call will never run, so neither its missing result nor the refusal's echo must be taken for a failure. */
export function markRefused(session: Session, refused: Digest): void {
  session.pending = session.pending.filter(({ id }) => id !== refused);
  session.ended.push(refused);
}

function hasRefusalsLeft(session: Session, failure: Attempt, { config }: EventContext): boolean {
  return (session.refusals[failure.id] ?? 0) < config.block.maxRefusals;
}
