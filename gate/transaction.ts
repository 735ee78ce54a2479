import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { errorMessage, missingPaths, UserError } from '../config/index.ts';
import {
  type Document,
  type Format,
  LockLostError,
  openDocument,
  PRIVATE_FILE,
  PRIVATE_FOLDER,
  type Renew,
  withLock,
} from '../store/index.ts';
import { isAsWritten, openBackup, readBackup, removeIfEmpty, rollBack } from './backup.ts';
import { type Applied, appliedSchema, recordApplied } from './history.ts';
import { decide } from './inbox.ts';
import { hasJournal, journalFile } from './journal.ts';
import { putSnapshot, type Snapshot, snapshotHash, takeSnapshot } from './snapshot.ts';

export interface Write {
  path: string;
  content: Snapshot;
}

export interface WritePlan {
  applied: Applied;
  writes: Write[];
}

export interface Interrupted {
  title: string;
  outcome: 'finished' | 'rolled back';
}

const openSchema = z.object({ applied: appliedSchema, writer: z.number(), isCommitted: z.boolean() });
const schema = z.object({ open: z.optional(openSchema) });
type Journal = z.infer<typeof schema>;
const format: Format<Journal> = { version: 1, schema, empty: () => ({}), durable: true };

/**
 * Writes all of a plan or none of it: backup, journal, files, check, commit. Until the commit a fault or a crash
 * rolls it back; after it, the bookkeeping is finished. The plan is made under the lock, from the files as they are.
 */
export function transact(home: string, makePlan: () => WritePlan): Applied {
  return withGateLock(home, (renew) => {
    const { applied, writes } = makePlan();
    const steps = writes.map(({ path, content }) => ({
      path,
      before: takeSnapshot(path),
      after: snapshotHash(content),
    }));
    const madeFolders = [...new Set(writes.flatMap(({ path }) => missingPaths(dirname(path))))];
    openBackup(home, applied.id).update((backup) => Object.assign(backup, { steps, madeFolders }));
    const note = (isCommitted: boolean): unknown =>
      openJournal(home).update((journal) => (journal.open = { applied, writer: process.pid, isCommitted }));
    renew();
    note(false);
    try {
      for (const write of writes) {
        renew();
        perform(write);
      }
      const wrong = steps.find((step) => !isAsWritten(step));
      if (wrong) throw new UserError(`${wrong.path} does not hold what was written to it`);
      renew();
      note(true);
    } catch (error) {
      // Whoever took the lock has rolled this back, and the journal may be theirs.
      if (error instanceof LockLostError) throw error;
      settleJournal(home);
      throw new UserError(`${errorMessage(error)}. Every file was put back as it was.`, { cause: error });
    }
    settleJournal(home);
    return applied;
  });
}

/** Finishes or rolls back what a killed process left half done. */
export function recoverInterrupted(home: string): Interrupted | undefined {
  return hasJournal(home) ? withLock(lockName(home), () => settleJournal(home)) : undefined;
}

/** Runs `work` while no change list is being applied, or is half applied. */
export function withGateLock<T>(home: string, work: (renew: Renew) => T): T {
  return withLock(lockName(home), (renew) => {
    settleJournal(home);
    return work(renew);
  });
}

function settleJournal(home: string): Interrupted | undefined {
  const { open } = openJournal(home).read();
  if (open?.isCommitted) finish(home, open.applied);
  else if (open) rollBack(openBackup(home, open.applied.id).read(), open.writer);
  rmSync(journalFile(home), { force: true });
  return open && { title: open.applied.title, outcome: open.isCommitted ? 'finished' : 'rolled back' };
}

function finish(home: string, applied: Applied): void {
  const { key, project, undoes } = applied;
  if (key) decide(home, { key, project, standing: undoes ? 'rejected' : 'applied' });
  if (undoes) removeIfEmpty(readBackup(home, undoes).madeFolders);
  recordApplied(home, applied);
}

function perform({ path, content }: Write): void {
  const isPrivate = content.type === 'file' && content.mode === PRIVATE_FILE;
  if (content.type !== 'absent')
    mkdirSync(dirname(path), { recursive: true, mode: isPrivate ? PRIVATE_FOLDER : 0o777 });
  putSnapshot(path, content);
}

function lockName(home: string): string {
  return join(home, 'gate', 'apply');
}

function openJournal(home: string): Document<Journal> {
  return openDocument(format, journalFile(home));
}
