import { basename } from 'node:path';
import { readTextFile, UserError, type Workspace } from '../../config/index.ts';
import {
  type Applied,
  type Archived,
  applyChanges,
  type Change,
  type ChangeList,
  listArchived,
  restoreArchived,
} from '../../gate/index.ts';
import { readLesson, setFrontMatterKey, toLessonName, withoutPromotedBlock } from '../file/index.ts';
import { skillName } from './file-usage.ts';
import { retirementChanges } from './retire.ts';
import { listTracked, promotedFile, type Tracked } from './tracked.ts';

export function findTracked(workspace: Workspace, name: string): Tracked {
  const tracked = listTracked(workspace).find((one) => one.name === toLessonName(name));
  if (!tracked) throw new UserError(`There is no lesson named "${name}". \`unloop lessons list\` shows them.`);
  return tracked;
}

export function pinList({ name, kind, file, text }: Tracked, isPinned: boolean): ChangeList {
  const after = setFrontMatterKey(text, 'pinned', isPinned || undefined);
  const reason = isPinned ? 'Curation will leave it alone' : 'It will age like any other';
  return byUser(`${isPinned ? 'Pin' : 'Unpin'} ${name}`, [{ action: 'EDIT', kind, file, before: text, after, reason }]);
}

export function archiveList(workspace: Workspace, tracked: Tracked): ChangeList {
  return byUser(`Archive ${tracked.name}`, retirementChanges(workspace, [{ tracked, reason: 'Archived by you' }]));
}

/** Newest first. */
export function listRestorable(workspace: Workspace): (Archived & { name: string })[] {
  return listArchived(workspace).map((archived) => ({ ...archived, name: nameOf(archived) }));
}

export function findRestorable(workspace: Workspace, nameOrId: string): Archived {
  const matches = listRestorable(workspace).filter(
    ({ name, id }) => name === toLessonName(nameOrId) || id === nameOrId,
  );
  const archived = matches.find(({ kind }) => kind === 'lesson') ?? matches[0];
  if (!archived)
    throw new UserError(`Nothing named "${nameOrId}" is in the archive. \`unloop lessons restore\` lists it.`);
  return archived;
}

/** A lesson whose promoted note was retired with it comes back as a plain lesson, or the brief would pass it over. */
export function restore(workspace: Workspace, archived: Archived): Applied {
  const restored = restoreArchived(workspace, archived);
  const { file, kind } = archived;
  const before = readTextFile(file) ?? '';
  const lesson = kind === 'lesson' ? readLesson(before, file).lesson : undefined;
  if (!lesson?.promoted) return restored;
  const note = promotedFile(workspace, { ...lesson, file });
  if (note && withoutPromotedBlock(readTextFile(note) ?? '', lesson.name) !== undefined) return restored;
  const after = setFrontMatterKey(before, 'promoted', undefined);
  return applyChanges(
    workspace,
    byUser(`Unpromote ${lesson.name}`, [{ action: 'EDIT', kind, file, before, after, reason: 'Its note was retired' }]),
  );
}

function nameOf({ kind, file, copy }: Archived): string {
  if (kind === 'skill') return skillName(file);
  const lesson = kind === 'lesson' ? readLesson(readTextFile(copy) ?? '', file).lesson : undefined;
  return lesson?.name ?? toLessonName(basename(file, '.md'));
}

function byUser(title: string, changes: Change[]): ChangeList {
  return { title, origin: 'user', key: title, value: 0, changes };
}
