import { SECOND, UserError } from '../../config/index.ts';
import type { Exporter } from '../transcript.ts';

export const EXPORT_LIMIT_MS = 30 * SECOND;
/** For all the exports of one event. An agent gives a hook five seconds. */
const HOOK_LIMIT_MS = 4 * SECOND;
/** One draft reads a session several times. */
const REUSED_MS = 3 * SECOND;

/** Gives a session as its export would, or undefined. Never rejects. */
type RunningAgent = (session: string, limitMs: number) => Promise<string | undefined>;

const recent = new Map<string, Promise<string>>();
let deadline = Number.POSITIVE_INFINITY;
let runningAgent: RunningAgent | undefined;

/** An agent is waiting for a hook: the exports from here on share the time that it allows. */
export function hurryExports(): void {
  deadline = Date.now() + HOOK_LIMIT_MS;
}

/** For work that follows a hook in the same process, and may take its time. */
export function relaxExports(): void {
  deadline = Number.POSITIVE_INFINITY;
}

/** An agent that is running gives a session in milliseconds, where starting it anew takes seconds. */
export function preferExportsFrom(agent: RunningAgent): void {
  runningAgent = agent;
}

/** `isKept` is false for a scan, which reads each session once and must not hold them all. */
export function exportOf(exporter: Exporter, session: string, isKept: boolean): Promise<string> {
  const known = recent.get(session);
  if (known) return known;
  const printed = ask(exporter, session, Math.min(deadline, Date.now() + EXPORT_LIMIT_MS));
  if (!isKept) return printed;
  const forgetSoon = (): unknown => setTimeout(() => recent.delete(session), REUSED_MS).unref();
  recent.set(session, printed);
  printed.then(forgetSoon, forgetSoon);
  return printed;
}

async function ask(exporter: Exporter, session: string, until: number): Promise<string> {
  const timeLeft = (): number => {
    const left = until - Date.now();
    if (left <= 0) throw new UserError('There was no time left to export the session');
    return left;
  };
  return (await runningAgent?.(session, timeLeft())) ?? exporter.export(session, timeLeft());
}
