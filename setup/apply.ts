import { existsSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorMessage, followLinks, missingPaths, UserError } from '../config/index.ts';
import { withLock, writeAtomically } from '../store/index.ts';
import { type InstallPlan, type InstallRequest, makePlan } from './plan.ts';
import type { FileChange } from './planned-files.ts';
import { backupFolder, type InstallRecord, openRecord } from './record.ts';
import { copyRuntime, copySchema, removeRuntimesExcept } from './runtime.ts';
import { readSaved, writeSaved } from './saved-file.ts';

const MAX_SPARE_BACKUPS = 20;

/** Plans afresh, and alone: an agent or another install may have saved a file since the plan was shown. */
export function applyRequest(request: InstallRequest): void {
  withLock(join(request.home, 'installer'), () => applyPlan(makePlan(request)));
}

/** All of the plan or none of it. */
function applyPlan({ home, changes, runtime, leftovers, record }: InstallPlan): void {
  const previous = openRecord(home).read();
  const made: string[] = [];
  const done: FileChange[] = [];
  const backups = changes.flatMap(({ backup }) => (backup ? join(backupFolder(home), backup) : []));
  const newInHome = [...backups, ...(runtime ? [runtime.folder] : [])].flatMap(missingPaths);
  try {
    for (const file of leftovers) rmSync(file, { force: true });
    for (const { before, backup } of changes) {
      if (before && backup) writeAtomically(join(backupFolder(home), backup), before.bytes, { durable: true });
    }
    if (runtime) copyRuntime(runtime.source, runtime.folder);
    for (const change of changes) {
      if (readSaved(change.file)?.text !== change.before?.text) throw new UserError(`${change.file} changed meanwhile`);
      made.push(...missingPaths(dirname(followLinks(change.file))));
      writeSaved(home, change.file, change.after?.bytes, change.after?.mode);
      done.push(change);
    }
    if (runtime) copySchema(runtime.folder, home);
    const folders = removeEmpty([...record.folders, ...made]);
    openRecord(home).update((stored) => Object.assign(stored, record, { folders }));
  } catch (error) {
    const stuck = rollBack(home, done);
    removeEmpty(made);
    if (stuck.length === 0) for (const path of newInHome) if (existsSync(path)) rmSync(path, { recursive: true });
    const outcome =
      stuck.length === 0
        ? 'Every file is as it was.'
        : `Could not put back ${stuck.join(', ')}; see the backups in ${backupFolder(home)}.`;
    throw new UserError(`${errorMessage(error)}\n${outcome}`);
  }
  // Sessions that are already running still call the runtime that an upgrade replaces.
  const isGone = runtimesOf(record).length === 0;
  if (runtime || isGone) removeRuntimesExcept(home, isGone ? [] : [record, previous].flatMap(runtimesOf));
  pruneBackups(home, record);
}

/** The files that could not be put back. */
function rollBack(home: string, done: readonly FileChange[]): string[] {
  return done.toReversed().flatMap(({ file, before }) => {
    try {
      writeSaved(home, file, before?.bytes, before?.mode);
      return [];
    } catch {
      return [file];
    }
  });
}

/** The folders that remain. */
function removeEmpty(folders: readonly string[]): string[] {
  const deepestFirst = [...new Set(folders)].sort((one, other) => other.length - one.length);
  return deepestFirst.filter((folder) => {
    try {
      rmdirSync(folder);
      return false;
    } catch {
      return existsSync(folder);
    }
  });
}

function runtimesOf({ parts }: InstallRecord): string[] {
  return parts.flatMap(({ launch }) => (launch ? [dirname(launch.entry)] : []));
}

function pruneBackups(home: string, record: InstallRecord): void {
  const folder = backupFolder(home);
  const originals = new Set(Object.values(record.files).map(({ original }) => original));
  const spare = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => !originals.has(name))
    .map((name) => join(folder, name))
    .sort((one, other) => statSync(other).mtimeMs - statSync(one).mtimeMs);
  for (const file of spare.slice(MAX_SPARE_BACKUPS)) rmSync(file, { force: true });
}
