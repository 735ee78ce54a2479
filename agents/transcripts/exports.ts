import { SECOND } from '../../config/index.ts';
import type { Exporter } from '../transcript.ts';

export const EXPORT_LIMIT_MS = 30 * SECOND;
/** An agent gives a hook five seconds. */
const HOOK_LIMIT_MS = 4 * SECOND;
/** One draft reads a session several times. */
const REUSED_MS = 3 * SECOND;

const recent = new Map<string, Promise<string>>();
let limitMs = EXPORT_LIMIT_MS;

/** For a process that an agent waits for: from here on, a slow export is given up early. */
export function hurryExports(): void {
  limitMs = HOOK_LIMIT_MS;
}

/** `isKept` is false for a scan, which reads each session once and must not hold them all. */
export function exportOf(exporter: Exporter, session: string, isKept: boolean): Promise<string> {
  const known = recent.get(session);
  if (known) return known;
  const printed = exporter.export(session, limitMs);
  if (!isKept) return printed;
  const forgetSoon = (): unknown => setTimeout(() => recent.delete(session), REUSED_MS).unref();
  recent.set(session, printed);
  printed.then(forgetSoon, forgetSoon);
  return printed;
}
