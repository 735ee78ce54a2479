import { join } from 'node:path';
import * as z from 'zod/mini';
import { type Document, type Format, listSessionFolders, NewerFormatError, openDocument } from '../store/index.ts';
import { openSession, type Session } from './session.ts';
import type { Note, RecordedEvent } from './step.ts';

const MAX_RECENT_NOTES = 50;

const schema = z.object({
  /** Calls of the sessions that have been swept away. */
  sweptCalls: z.number(),
  sweptAt: z.number(),
  noteCounts: z.record(z.string(), z.number()),
  /** Loop reminders by rule. Version 0.1 drops the key, so they may add up to less than `noteCounts.rule`. */
  loopCounts: z.optional(z.record(z.string(), z.number())),
  recentNotes: z.array(
    z.object({
      at: z.number(),
      agent: z.string(),
      project: z.string(),
      kind: z.string(),
      name: z.string(),
      why: z.string(),
      refused: z.boolean(),
    }),
  ),
});

export type Activity = z.infer<typeof schema>;

const format: Format<Activity> = {
  version: 1,
  schema,
  empty: () => ({ sweptCalls: 0, sweptAt: 0, noteCounts: {}, recentNotes: [] }),
};

export interface Totals {
  /** Calls ever recorded, those of swept sessions included. */
  attempts: number;
  /** Sessions and subagents whose windows are still kept. */
  sessions: number;
  /** For each agent, the time of its newest event. */
  lastEventAt: Record<string, number>;
}

export type KeptSession = Session & { folder: string };

export function openActivity(home: string): Document<Activity> {
  return openDocument(format, join(home, 'activity.json'));
}

export function logNotes({ home, now, agent, project }: RecordedEvent, notes: readonly Note[]): void {
  openActivity(home).update((activity) => {
    for (const { source, why, refusal, countAs = source.kind } of notes) {
      activity.noteCounts[countAs] = (activity.noteCounts[countAs] ?? 0) + 1;
      if (countAs === 'rule')
        activity.loopCounts = { ...activity.loopCounts, [source.name]: (activity.loopCounts?.[source.name] ?? 0) + 1 };
      activity.recentNotes.push({
        at: now,
        agent: agent.id,
        project: project.location,
        ...source,
        why,
        refused: Boolean(refusal),
      });
    }
    activity.recentNotes = activity.recentNotes.slice(-MAX_RECENT_NOTES);
  });
}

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
