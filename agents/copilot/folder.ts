import { join, resolve } from 'node:path';
import type { Host } from '../../config/index.ts';

export function copilotFolder(host: Host): string {
  return resolve(host.env.COPILOT_HOME || join(host.userHome, '.copilot'));
}

export function sessionsFolder(host: Host): string {
  return join(copilotFolder(host), 'session-state');
}

/** Only a stop's payload names it. A subagent's calls are in its parent's file. */
export function transcriptOf(host: Host, session: string): string | undefined {
  return /^[\w-]+$/.test(session) ? join(sessionsFolder(host), session, 'events.jsonl') : undefined;
}
