import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { digestSchema, projectFolder } from '../../config/index.ts';
import { type Document, type Format, openDocument } from '../../store/index.ts';
import type { Place } from '../file/index.ts';

const MAX_UNREAD = 100;
const MAX_READS = 6;

const unreadSchema = z.object({
  /** The name of the folder of its session or subagent. */
  session: z.string(),
  transcript: z.string(),
  /** The transcript's size at the first failure that has not been read. */
  from: z.number(),
  /** The latest call that the hooks had seen. A transcript that lacks it lags, and is read again. */
  until: digestSchema,
  at: z.number(),
  /** How often it has been looked at since, and its size when it was last read. */
  reads: z.number(),
  readBytes: z.optional(z.number()),
});

/** A session with a failure, whose transcript is read at a pause. It is kept with the project, to outlive the session. */
export type Unread = z.infer<typeof unreadSchema>;

const schema = z.object({ sessions: z.array(unreadSchema) });
const format: Format<z.infer<typeof schema>> = { version: 1, schema, empty: () => ({ sessions: [] }) };

/** Release 0.1.0 kept each recovery that waited for its draft. */
const undraftedSchema = z.object({
  recoveries: z.array(
    z.looseObject({
      session: z.string(),
      transcript: z.optional(z.string()),
      transcriptBytes: z.number(),
      proof: digestSchema,
      at: z.number(),
    }),
  ),
});
const undraftedFormat: Format<z.infer<typeof undraftedSchema>> = {
  version: 1,
  schema: undraftedSchema,
  empty: () => ({ recoveries: [] }),
};

export function openUnread({ home, project }: Place): Document<z.infer<typeof schema>> {
  return openDocument(format, join(projectFolder(home, project), 'unread.json'));
}

export function noteUnread(place: Place, entries: readonly Omit<Unread, 'reads'>[]): void {
  openUnread(place).update((data) => {
    for (const entry of entries) {
      const old = data.sessions.find(({ session }) => session === entry.session);
      if (old?.until === entry.until && old.transcript === entry.transcript) continue;
      const from = Math.min(entry.from, old?.from ?? entry.from);
      data.sessions = [...data.sessions.filter((one) => one !== old), { ...entry, from, reads: 0 }].slice(-MAX_UNREAD);
    }
  });
}

/** The sessions that wait to be read, those that release 0.1.0 left included. */
export function unreadSessions(place: Place): Unread[] {
  const undrafted = openDocument(undraftedFormat, join(projectFolder(place.home, place.project), 'undrafted.json'));
  if (existsSync(undrafted.file) && undrafted.read().recoveries.length > 0) {
    undrafted.update((data) => {
      const entries = data.recoveries.flatMap(({ session, transcript, transcriptBytes, proof, at }) =>
        transcript ? { session, transcript, from: transcriptBytes, until: proof, at } : [],
      );
      noteUnread(place, entries);
      data.recoveries = [];
    });
  }
  return openUnread(place).read().sessions.filter(isWaiting);
}

export function isWaiting({ reads }: Unread): boolean {
  return reads < MAX_READS;
}

export function countRead(place: Place, unread: Unread, readBytes: number): void {
  change(place, unread, { reads: unread.reads + 1, readBytes });
}

/** The entry stays, so that the session's next pause reads on from here. */
export function markRead(place: Place, unread: Unread, from: number): void {
  change(place, unread, { reads: MAX_READS, from });
}

function change(place: Place, { session, until }: Unread, changes: Partial<Unread>): void {
  openUnread(place).update((data) => {
    data.sessions = data.sessions.map((one) =>
      one.session === session && one.until === until ? { ...one, ...changes } : one,
    );
  });
}
