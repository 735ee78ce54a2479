import { openTranscript, type ReportedJobEnd } from '../agents/index.ts';
import { type Call, type DetectorEvent, isSameAction, type Signature, signCall } from '../detector/index.ts';
import { openSession } from './session.ts';
import type { EventContext } from './step.ts';

const TRANSCRIPT_TAIL_BYTES = 4 * 1024 * 1024;

/** The ends of this session's jobs, each with the call that started it. Only a digest of that call was stored. */
export async function withCalls(ends: ReportedJobEnd[], context: EventContext): Promise<DetectorEvent[]> {
  const { jobs = [] } = openSession(context.sessionFolder).read();
  const events: DetectorEvent[] = [];
  for (const { command, ...end } of ends) {
    const signature = jobs.find(({ name }) => name === context.digest(end.job))?.signature;
    if (!signature) continue;
    events.push({ ...end, type: 'job-end', at: context.now, call: await findCall(signature, command, context) });
  }
  return events;
}

async function findCall(
  signature: Signature,
  command = '',
  { event, digest }: EventContext,
): Promise<Call | undefined> {
  const fits = (call: Call): boolean =>
    call.kind === 'shell' && (digest(call.id) === signature.id || isSameView(signCall(call, digest), signature));
  const named: Call = { id: '', tool: '', cwd: event.cwd, kind: 'shell', command };
  if (fits(named)) return named;
  // A missing transcript costs only the command's text.
  const transcript =
    event.transcript && (await openTranscript(event.transcript, { tailBytes: TRANSCRIPT_TAIL_BYTES }).catch(() => {}));
  const calls = [...(transcript ? transcript.entries : [])].flatMap((entry) => ('call' in entry ? entry.call : []));
  return calls.findLast(fits);
}

function isSameView(a: Signature, b: Signature): boolean {
  return isSameAction(a, b) && a.view === b.view;
}
