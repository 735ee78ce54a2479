import { listSessionFolders } from '../store/sessions.ts';
import { NewerFormatError } from '../store/versioned-file.ts';
import { openActivity } from './activity.ts';
import { openSession, type Session } from './session.ts';

export interface Totals {
  /** Calls ever recorded, those of swept sessions included. */
  attempts: number;
  /** Sessions and subagents whose windows are still kept. */
  sessions: number;
  /** For each agent, the time of its newest event. */
  lastEventAt: Record<string, number>;
}

export type KeptSession = Session & { folder: string };

/** Added up on demand, so that a hook never has to write to a file that all sessions share. */
export function readTotals(home: string): Totals {
  const sessions = readSessions(home);
  const lastEventAt: Totals['lastEventAt'] = {};
  for (const session of sessions)
    lastEventAt[session.agent] = Math.max(lastEventAt[session.agent] ?? 0, session.lastEventAt);
  const attempts = sessions.reduce((sum, { callCount }) => sum + callCount, openActivity(home).read().sweptCalls);
  return { attempts, sessions: sessions.length, lastEventAt };
}

export function readSessions(home: string): KeptSession[] {
  return listSessionFolders(home).flatMap(readSession);
}

function readSession(folder: string): KeptSession[] {
  try {
    const session = openSession(folder).read();
    return session.agent ? [{ ...session, folder }] : [];
  } catch (error) {
    if (error instanceof NewerFormatError) return [];
    throw error;
  }
}
