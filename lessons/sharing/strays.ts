import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findProject, projectFolder, readTextFile, unlessUnreadable } from '../../config/index.ts';
import type { Place } from '../file/index.ts';
import { listCheckouts, personalLessons, projectsWithLessons } from './checkouts.ts';
import { readProvenance } from './provenance.ts';

/** Personal lessons that the user may be missing. */
export interface StrayLessons {
  /**
   * `unseen`: no checkout of their project is on record. `apart`: another checkout with this remote has them.
   * `older`: release 0.1.0, which knows a project by its path, saved them for a clone.
   */
  why: 'gone' | 'unseen' | 'apart' | 'older';
  folder: string;
  /** Where their project was last seen; for an unseen one, the name of its folder. */
  location: string;
  fileNames: string[];
}

/** Leaves out those that this project has too, as after an import. */
export function findStrayLessons({ home, project }: Place): StrayLessons[] {
  const checkouts = listCheckouts(home);
  const { origin } = readProvenance(project);
  const folderOf = (id: string): string => join(projectFolder(home, { id }), 'lessons');
  const textOf = (id: string, name: string): string | undefined =>
    unlessUnreadable(() => readTextFile(join(folderOf(id), name)));
  return projectsWithLessons(home).flatMap((id): StrayLessons[] => {
    const fileNames = personalLessons(home, id).filter((name) => textOf(id, name) !== textOf(project.id, name));
    if (fileNames.length === 0) return [];
    const lessons = { folder: folderOf(id), fileNames };
    const own = checkouts.filter((one) => one.id === id);
    const clone = own.length === 0 && checkouts.find(({ ownId }) => ownId === id);
    if (clone) return clone.id === project.id ? [{ ...lessons, why: 'older', location: clone.location }] : [];
    const present = own.filter(({ location }) => existsSync(location) && findProject(location, home).id === id);
    const twin = present.find((one) => origin && one.origin === origin);
    if (twin) return [{ ...lessons, why: 'apart', location: twin.location }];
    if (present.length > 0) return [];
    return [{ ...lessons, why: own[0] ? 'gone' : 'unseen', location: own[0]?.location ?? id.replace(/-\w+$/, '') }];
  });
}
