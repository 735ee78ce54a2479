import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';

// A transcript's location is its file, or `AGENT:SESSION` for an agent that exports its sessions when asked.

/** An id cannot start with a dash, since it becomes an argument of the agent's program. */
const EXPORTED = /^([a-z]{2,}):(\w[\w-]{0,99})$/;

export function exportLocation(agent: string, session: string): string {
  return `${agent}:${session}`;
}

export function exportedSession(location: string): { agent?: string; session?: string } | undefined {
  const [, agent, session] = EXPORTED.exec(location) ?? [];
  return agent ? { agent, session } : undefined;
}

/** Reading it starts its agent's program, and its size is not known. */
export function isExported(location: string): boolean {
  return EXPORTED.test(location);
}

export function absoluteLocation(location: string): string {
  return isExported(location) ? location : resolve(location);
}

/** Codex may have compressed an idle rollout since its location was noted. */
export function fileAt(location: string): string {
  return !existsSync(location) && existsSync(`${location}.zst`) ? `${location}.zst` : location;
}

/** Whether it is worth opening. An agent is not asked, so its export may still fail. */
export function hasTranscript(location: string): boolean {
  return isExported(location) || statSync(fileAt(location), { throwIfNoEntry: false })?.isFile() === true;
}
