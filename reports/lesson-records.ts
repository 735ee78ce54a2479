import { existsSync } from 'node:fs';
import type { Workspace } from '../config/index.ts';
import { lessonFolder, listLessons } from '../lessons/file/index.ts';
import { readUsage, timesAnswered } from '../lessons/recall/index.ts';
import type { Findings } from './scan/findings.ts';
import { projectName } from './wording.ts';

export interface LessonRecord {
  name: string;
  /** A project's name, or all projects. */
  scope: string;
  given: number;
  helped: number;
}

/** The lessons in force here and in the projects scanned, the most helpful first. */
export function lessonRecords(workspace: Workspace, { projects }: Findings): LessonRecord[] {
  const others = [...projects.values()]
    .filter(({ id }) => id !== workspace.project.id)
    .map((project) => ({ ...workspace, project }))
    .filter((place) => existsSync(lessonFolder(place, 'project')) || existsSync(lessonFolder(place, 'team')));
  const records = [workspace, ...others].flatMap((place) =>
    listLessons(place)
      .lessons.filter(({ home }) => home !== 'global' || place === workspace)
      .map((lesson) => {
        const usage = readUsage(place, lesson);
        return {
          name: lesson.name,
          scope: lesson.home === 'global' ? 'all projects' : projectName(place.project),
          given: timesAnswered(usage),
          helped: usage.helped,
        };
      }),
  );
  return records.sort((a, b) => b.helped - a.helped || b.given - a.given);
}
