import { existsSync, statSync } from 'node:fs';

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

/** Codex may have compressed an idle rollout since its location was noted. */
export function fileAt(location: string): string {
  return !existsSync(location) && existsSync(`${location}.zst`) ? `${location}.zst` : location;
}

/** Whether it is worth opening. An agent is not asked, so its export may still fail. */
export function hasTranscript(location: string): boolean {
  return EXPORTED.test(location) || statSync(fileAt(location), { throwIfNoEntry: false })?.isFile() === true;
}
