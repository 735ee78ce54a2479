import { join } from 'node:path';
import * as z from 'zod/mini';
import { digestSchema } from '../../config/digest.ts';
import type { Workspace } from '../../config/workspace.ts';
import { type Document, type Format, openDocument } from '../../store/document.ts';
import { actionSchema, idSchema, kindSchema } from './change-list.ts';

const MAX_ENTRIES = 100;
const MAX_WRITTEN = 5000;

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

/** Oldest first. */
export function readHistory(home: string): Applied[] {
  return openHistory(home).read().entries;
}

/** The files that came in through the gate, in any project. Some may have been removed or archived since. */
export function filesWritten({ home }: Pick<Workspace, 'home'>): WrittenFile[] {
  return openHistory(home).read().written;
}

/** Returns the entries that are kept. Recording one twice changes nothing. */
export function recordApplied(home: string, applied: Applied): Applied[] {
  const { id, origin, at, undoes, key } = applied;
  // An undo, or a restore, which has no key, brings a file back, and does not change who wrote it.
  const made = key && !undoes ? applied.changes.filter(({ action }) => action === 'NEW') : [];
  return openHistory(home).update((history) => {
    history.entries = [...history.entries.filter((entry) => entry.id !== id), applied].slice(-MAX_ENTRIES);
    history.written = [
      ...history.written.filter((old) => old.id !== undoes && !made.some(({ file }) => file === old.file)),
      ...made.map(({ file, kind }) => ({ id, file, kind, origin, at })),
    ].slice(-MAX_WRITTEN);
    return history.entries;
  });
}

function openHistory(home: string): Document<History> {
  return openDocument(format, join(home, 'gate', 'history.json'));
}
