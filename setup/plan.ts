import { sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { followLinks, type Project, UserError } from '../config/index.ts';
import type { Part } from './parts.ts';
import { type FileChange, PlannedFiles } from './planned-files.ts';
import { type InstallRecord, isSamePart, openRecord } from './record.ts';
import { isIntact } from './runtime.ts';
import { findLeftovers, obstacleToWriting, refuseUnwritable } from './saved-file.ts';

export interface InstallRequest {
  home: string;
  add: Part[];
  remove: Part[];
  runtime?: { source: string; folder: string };
  /** Set when the files are a project's: its links are not trusted to lead elsewhere. */
  project?: Project;
  force: boolean;
  /** What the user should know before agreeing. */
  notes?: string[];
}

export interface InstallPlan {
  home: string;
  changes: FileChange[];
  /** The runtime to copy, if it is missing or damaged. */
  runtime: InstallRequest['runtime'];
  /** Temporary files of an install that was killed. */
  leftovers: string[];
  /** The record as it will be. */
  record: InstallRecord;
  notes: string[];
  isEmpty: boolean;
}

/** Reads every file that is involved, and writes nothing. */
export function makePlan({ home, add, remove, runtime, project, force, notes = [] }: InstallRequest): InstallPlan {
  const record = openRecord(home).read();
  const previous = structuredClone(record);
  const untouched = record.parts.filter((part) => ![...add, ...remove].some((other) => isSamePart(part, other)));
  const added = add.map(({ placements, ...part }) => ({ ...part, files: placements.map(({ file }) => file) }));
  record.parts = [...untouched, ...added];
  const inUse = new Set(record.parts.flatMap(({ files }) => files));

  const planned = new PlannedFiles(home, record, force);
  for (const placement of remove.flatMap(({ placements }) => placements)) {
    // Several agents read one skills folder, and a project's worktrees share one list of exclusions.
    const isShared = (placement.kind === 'file' || placement.kind === 'line') && inUse.has(placement.file);
    if (!isShared) planned.remove(placement);
  }
  for (const placement of add.flatMap(({ placements }) => placements)) planned.add(placement);
  const named = new Set(remove.flatMap(({ placements }) => placements.map(({ file }) => file)));
  for (const file of Object.keys(previous.files)) {
    const isLeftOver = record.files[file]?.written && !inUse.has(file) && !named.has(file);
    if (isLeftOver) planned.remove({ kind: 'file', file, content: '' });
  }
  record.files = Object.fromEntries(Object.entries(record.files).filter(([file]) => inUse.has(file)));

  const { changes } = planned;
  for (const { file } of changes) {
    if (project && !force) refuseEscape(file, project);
    refuseUnwritable(file);
  }
  const toCopy = runtime && !isIntact(runtime.folder) ? runtime : undefined;
  const leftovers = findLeftovers(home, [...named, ...inUse]);
  const isSameRecord = isDeepStrictEqual(new Set(record.parts), new Set(previous.parts));
  const isEmpty = changes.length === 0 && leftovers.length === 0 && !toCopy && isSameRecord;
  if (!isEmpty) refuseUnwritableHome(home);
  return { home, changes, runtime: toCopy, leftovers, record, notes: [...notes, ...planned.notes], isEmpty };
}

function refuseUnwritableHome(home: string): void {
  const obstacle = obstacleToWriting(openRecord(home).file);
  if (obstacle) throw new UserError(`cannot record the install in ${home}: ${obstacle}; UNLOOP_HOME moves that folder`);
}

function refuseEscape(file: string, { root, location }: Project): void {
  const target = followLinks(file);
  const checkout = [root, location].find((folder) => file.startsWith(folder + sep));
  if (!checkout || target.startsWith(checkout + sep)) return;
  throw new UserError(`${file} leads out of this project, to ${target}; add --force if that link is yours`);
}
