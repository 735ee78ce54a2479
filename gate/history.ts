import { join } from 'node:path';
import * as z from 'zod/mini';
import { digestSchema, type Workspace } from '../config/index.ts';
import { type Document, type Format, openDocument } from '../store/index.ts';
import { keepBackup, removeKeptBackup, trimRecentBackups } from './backup.ts';
import { actionSchema, idSchema, kindSchema } from './change-list.ts';

/**
 * Version 0.1 may share the home. It cuts `history.json` and `backups/` to this many, so those hold the recent entries
 * for it, and all entries are also kept where it does not look.
 */
const MAX_RECENT = 100;

export const appliedSchema = z.object({
  id: idSchema,
  title: z.string(),
  origin: z.string(),
  at: z.number(),
  project: z.optional(z.string()),
  key: z.optional(digestSchema),
  changes: z.array(z.object({ action: actionSchema, kind: kindSchema, file: z.string() })),
  /** The id of the entry that this one took back. */
  undoes: z.optional(idSchema),
});

const writtenSchema = z.object({
  id: idSchema,
  file: z.string(),
  kind: kindSchema,
  origin: z.string(),
  at: z.number(),
});
const schema = z.object({ entries: z.array(appliedSchema), written: z.array(writtenSchema) });

/** A change list that has been applied. */
export type Applied = z.infer<typeof appliedSchema>;
export type WrittenFile = z.infer<typeof writtenSchema>;
type History = z.infer<typeof schema>;

const format: Format<History> = { version: 1, schema, empty: () => ({ entries: [], written: [] }), durable: true };

const logFormat: Format<Applied[]> = { version: 1, schema: z.array(appliedSchema), empty: () => [], durable: true };

/** Oldest first. */
export function readHistory(home: string): Applied[] {
  const log = openLog(home).read();
  return [...log, ...missingFrom(log, openHistory(home).read().entries)];
}

/** The files that came in through the gate, in any project. Some may have been removed or archived since. */
export function filesWritten({ home }: Pick<Workspace, 'home'>): WrittenFile[] {
  return openHistory(home).read().written;
}

/** Recording one twice changes nothing. */
export function recordApplied(home: string, applied: Applied): void {
  const recent = [...openHistory(home).read().entries, applied];
  for (const { id, undoes } of missingFrom(openLog(home).read(), recent)) {
    if (undoes) removeKeptBackup(home, undoes);
    else keepBackup(home, id);
  }
  openLog(home).update((log) => log.push(...missingFrom(log, recent)));
  const recentIds = addToRecent(home, applied).map(({ id }) => id);
  trimRecentBackups(home, recentIds);
}

function missingFrom(log: readonly Applied[], entries: readonly Applied[]): Applied[] {
  const known = new Set(log.map(({ id }) => id));
  return entries.filter(({ id }) => !known.has(id) && known.add(id));
}

function addToRecent(home: string, applied: Applied): Applied[] {
  const { id, origin, at, undoes, key } = applied;
  // An undo, or a restore, which has no key, brings a file back, and does not change who wrote it.
  const made = key && !undoes ? applied.changes.filter(({ action }) => action === 'NEW') : [];
  return openHistory(home).update((history) => {
    history.entries = [...history.entries.filter((entry) => entry.id !== id), applied].slice(-MAX_RECENT);
    history.written = [
      ...history.written.filter((old) => old.id !== undoes && !made.some(({ file }) => file === old.file)),
      ...made.map(({ file, kind }) => ({ id, file, kind, origin, at })),
    ];
    return history.entries;
  });
}

function openLog(home: string): Document<Applied[]> {
  return openDocument(logFormat, join(home, 'gate', 'log.json'));
}

function openHistory(home: string): Document<History> {
  return openDocument(format, join(home, 'gate', 'history.json'));
}
