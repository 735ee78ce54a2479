import { existsSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { errorCode, followLinks, UserError } from '../config/index.ts';
import { type Document, type Format, openDocument } from '../store/index.ts';
import { putSnapshot, snapshotHash, snapshotSchema, takeSnapshot } from './snapshot.ts';

const stepSchema = z.object({
  /** With no link in its folders. */
  path: z.string(),
  before: snapshotSchema,
  /** The fingerprint of what was written. */
  after: z.string(),
});

const schema = z.object({ steps: z.array(stepSchema), madeFolders: z.array(z.string()) });

export type BackupStep = z.infer<typeof stepSchema>;
export type Backup = z.infer<typeof schema>;

const format: Format<Backup> = { version: 1, schema, empty: () => ({ steps: [], madeFolders: [] }), durable: true };

export function openBackup(home: string, id: string): Document<Backup> {
  return openDocument(format, join(backupFolder(home), `${id}.json`));
}

export function readBackup(home: string, id: string): Backup {
  const recent = openBackup(home, id);
  return (existsSync(recent.file) ? recent : openKeptBackup(home, id)).read();
}

/** Copies a backup to where it stays after it has left the recent ones. */
export function keepBackup(home: string, id: string): void {
  openKeptBackup(home, id).update((kept) => Object.assign(kept, readBackup(home, id)));
}

export function removeKeptBackup(home: string, id: string): void {
  rmSync(openKeptBackup(home, id).file, { force: true });
}

export function trimRecentBackups(home: string, ids: readonly string[]): void {
  for (const name of namesIn(backupFolder(home))) {
    if (!ids.includes(basename(name, '.json'))) rmSync(join(backupFolder(home), name), { force: true });
  }
}

/** False once someone has edited the file, or put something else in its place or in that of a folder. */
export function isAsWritten({ path, after }: BackupStep): boolean {
  try {
    return followLinks(dirname(path)) === dirname(path) && snapshotHash(takeSnapshot(path)) === after;
  } catch (error) {
    if (error instanceof UserError || errorCode(error) === 'ENOTDIR') return false;
    throw error;
  }
}

/** Takes back what process `writer` had written. A file that was edited since is left as it is. */
export function rollBack({ steps, madeFolders }: Backup, writer: number): void {
  for (const step of steps.toReversed()) {
    if (isAsWritten(step)) putSnapshot(step.path, step.before);
  }
  for (const folder of new Set(steps.map(({ path }) => dirname(path)))) {
    const leftovers = namesIn(folder).filter((name) => name.includes(`.${writer}-`) && name.endsWith('.tmp'));
    for (const name of leftovers) rmSync(join(folder, name), { force: true });
  }
  removeIfEmpty(madeFolders);
}

export function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    if (isFolder(folder) && followLinks(folder) === folder && namesIn(folder).length === 0) rmdirSync(folder);
  }
}

function openKeptBackup(home: string, id: string): Document<Backup> {
  return openDocument(format, join(home, 'gate', 'kept-backups', `${id}.json`));
}

function backupFolder(home: string): string {
  return join(home, 'gate', 'backups');
}

function namesIn(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder) : [];
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
