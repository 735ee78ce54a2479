import { SECOND } from '../config/index.ts';
import {
  advance,
  type DetectorEvent,
  type Ending,
  type FinishedCall,
  isSameAction,
  type Signature,
  signCall,
  withdraw,
} from '../detector/index.ts';
import { findRefusable } from './block.ts';
import { loadIgnoreCheck } from './ignore.ts';
import { openSession, type Session } from './session.ts';
import type { EventContext, Observed, RecordedEvent } from './step.ts';

const MAX_PENDING = 64;
const MAX_ENDED = 128;
const MAX_PRESUMED = 8;
const MODEL_TURN_MS = SECOND;
const DOUBLE_DELIVERY_MS = 3 * SECOND;

/** Enters an event in its session's window. Undefined when it is ignored, or has been recorded already. */
export async function record(context: EventContext): Promise<RecordedEvent | undefined> {
  const { event, agent, now } = context;
  const isIgnored = await loadIgnoreCheck(context);
  if (event.type === 'before' && isIgnored(event.call)) return undefined;
  // Signed outside the lock: reading a long command must not keep parallel hooks waiting.
  const started = event.type === 'before' ? signCall(event.call, context.digest) : undefined;
  const reports = event.type === 'after' ? event.calls.map((one) => report(one, isIgnored(one.call), context)) : [];
  const told = ('jobEnds' in event && event.jobEnds) || [];
  const jobEnds = told.length > 0 ? await (await import('./job-ends.ts')).withCalls(told, context) : [];
  const matters = ({ isIgnored, signature }: Report): boolean => !isIgnored || signature.effect === 'change';
  if (event.type === 'after' && jobEnds.length === 0 && !reports.some(matters)) return undefined;

  return openSession(context.sessionFolder).update((session) => {
    const news = reports.filter(({ signature }) => !session.ended.includes(signature.id));
    if (event.type === 'after' && news.length === 0) return undefined;
    if (isDoubleDelivery(session, context)) return undefined;
    if (started) forgetReusedId(session, started, now);
    session.agent = agent.id;
    session.lastEventAt = now;

    const reported = [started?.id, ...news.map(({ signature }) => signature.id)];
    const observed = [
      ...settleUnreported(session, reported, context),
      ...jobEnds.flatMap((one) => enter(session, one, context)),
      ...news.flatMap((one) => endReported(session, one, context)),
    ];
    if (started) begin(session, started, now);
    if (event.type === 'prompt' && event.isFromUser) {
      session.userSpokeAt = now;
      enter(session, { type: 'message', text: event.text }, context);
    }
    const refusable = started && findRefusable(session, started, context);
    return { ...context, window: session.window, observed, callCount: session.callCount, refusable };
  });
}

interface Report extends Ending {
  isIgnored?: boolean;
}

function report({ call, result }: FinishedCall, isIgnored: boolean, { digest, now }: EventContext): Report {
  return { signature: signCall(call, digest), call, result, at: now, isIgnored };
}

function isDoubleDelivery(session: Session, { event, digest, now }: EventContext): boolean {
  const previous = session.lastOccasion;
  const isAboutCall = event.type === 'before' || event.type === 'after';
  const detail = event.type === 'prompt' ? event.text : event.type === 'start' ? event.source : '';
  session.lastOccasion = isAboutCall ? undefined : digest(`${event.type}\n${detail}`);
  // A second stop is let through: the transcript may have caught up, and its steps repeat nothing.
  if (isAboutCall || event.type === 'stop') return false;
  return session.lastOccasion === previous && Math.abs(now - session.lastEventAt) < DOUBLE_DELIVERY_MS;
}

/** Some model servers number calls afresh each turn. An event delivered twice or out of order comes without a pause. */
function forgetReusedId(session: Session, { id }: Signature, now: number): void {
  if (now - session.lastEventAt >= MODEL_TURN_MS) session.ended = session.ended.filter((ended) => ended !== id);
}

function begin(session: Session, signature: Signature, begunAt: number): void {
  if (session.ended.includes(signature.id) || session.pending.some(({ id }) => id === signature.id)) return;
  session.pending = [...session.pending, { ...signature, begunAt }].slice(-MAX_PENDING);
  session.callCount++;
}

function settleUnreported(session: Session, reported: unknown[], context: EventContext): Observed[] {
  const open = session.pending.filter(({ id }) => !reported.includes(id));
  return (context.agent.settle?.(open, context.event, context.digest) ?? []).flatMap(({ id, result, isPresumed }) => {
    const signature = open.find((candidate) => candidate.id === id);
    if (!signature) return [];
    if (isPresumed) session.presumed = [...session.presumed, id].slice(-MAX_PRESUMED);
    else markEnded(session, id);
    return end(session, { signature, result, at: context.now }, context);
  });
}

function endReported(session: Session, ending: Report, context: EventContext): Observed[] {
  const { id } = ending.signature;
  // The signature made before the call ran is the true one: a `cd` in it has moved the reported cwd since.
  const announced = session.pending.findLast((signature) =>
    context.agent.lacksCallIds ? isSameAction(signature, ending.signature) : signature.id === id,
  );
  if (session.presumed.includes(id)) session.window = withdraw(session.window, id);
  else if (!announced && !ending.isIgnored) session.callCount++;
  markEnded(session, id);
  return end(session, { ...ending, signature: announced ?? ending.signature }, context);
}

function markEnded(session: Session, id: Signature['id']): void {
  session.ended = [...session.ended, id].slice(-MAX_ENDED);
}

function end(session: Session, ending: Report, context: EventContext): Observed[] {
  const { begunAt: _, ...signature }: Session['pending'][number] = ending.signature;
  session.pending = session.pending.filter(({ id }) => id !== signature.id);
  return enter(session, { ...ending, signature, type: 'call' }, context);
}

function enter(session: Session, event: DetectorEvent, { config, digest }: EventContext): Observed[] {
  const { history, observed } = advance(session, event, config, digest);
  session.window = history.window;
  session.jobs = history.jobs;
  return observed ? [observed] : [];
}
