import { lstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode, projectFolder, readTextFile, UserError, type Workspace } from '../../config/index.ts';
import { type LessonHome, MAX_LESSON_BYTES } from './lesson.ts';

/** Bounds what a repository can make a hook read. */
const MAX_TEAM_FILES = 2000;

export type Place = Pick<Workspace, 'home' | 'project'>;

export function lessonFolder({ home, project }: Place, which: LessonHome): string {
  if (which === 'team') return join(project.root, '.unloop', 'lessons');
  return join(which === 'global' ? home : projectFolder(home, project), 'lessons');
}

/** Where a new lesson goes. One that a person has saved may have another file name: see `StoredLesson.file`. */
export function lessonFile(place: Place, which: LessonHome, name: string): string {
  return join(lessonFolder(place, which), `${name}.md`);
}

/** The folder for what unloop keeps about the lessons of a home. It is never in the repository. */
export function stateFolder({ home, project }: Place, which: LessonHome): string {
  return which === 'global' ? home : projectFolder(home, project);
}

export function isLessonFileName(name: string): boolean {
  return /^(?!\.|readme\.).+\.(?:md|markdown)$/is.test(name);
}

/** The names of a home's lesson files, in order. */
export function lessonFileNames(place: Place, which: LessonHome): string[] {
  const folder = lessonFolder(place, which);
  // In a session started in the user's home folder the two are one.
  if (which === 'team' && isSameFolder(folder, lessonFolder(place, 'global'))) return [];
  try {
    if (!statSync(folder, { throwIfNoEntry: false })) return [];
    if (which === 'team') for (const path of [dirname(folder), folder]) refuseLink(lstatSync(path), path);
    const names = readdirSync(folder).filter(isLessonFileName);
    if (which !== 'team' || names.length <= MAX_TEAM_FILES) return names.sort();
    throw new UserError(`${folder} holds more than ${MAX_TEAM_FILES} lessons, and is not read`);
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR') return [];
    throw error;
  }
}

/** Throws a `UserError` for what is not a small regular file. A link is followed only in the user's own homes. */
export function readLessonFile(file: string, which: LessonHome): string {
  if (which === 'team') refuseLink(lstatSync(file), file);
  // UTF-16 doubles the size of a text.
  const text = readTextFile(file, 2 * MAX_LESSON_BYTES);
  if (text === undefined) throw new UserError(`${file} does not exist, or links to nothing`);
  return text;
}

function refuseLink(stats: Stats, path: string): void {
  if (stats.isSymbolicLink()) throw new UserError(`${path} is a symbolic link, which is not followed in a repository`);
}

function isSameFolder(one: string, other: string): boolean {
  try {
    const [a, b] = [one, other].map((folder) => statSync(folder, { bigint: true, throwIfNoEntry: false }));
    return a !== undefined && a.ino === b?.ino && a.dev === b.dev;
  } catch {
    return false;
  }
}
