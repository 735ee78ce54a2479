import type { Workspace } from '../config/index.ts';
import { openMutes } from '../hooks/index.ts';
import { listLessons, type StoredLesson } from '../lessons/file/index.ts';
import { matchLessons } from '../lessons/recall/index.ts';
import { hintFor } from './hints.ts';
import type { Findings } from './scan/findings.ts';

/** Notes, for each recurring failure in each project, the lesson or hint that would answer it today. */
export async function findCoverage(here: Workspace, { failures }: Findings): Promise<void> {
  const lessonsByProject = new Map<string, StoredLesson[]>();
  for (const { sample, cause, byProject } of failures.recurring) {
    for (const [id, occurrence] of byProject) {
      if (!occurrence.site.isPresent) continue;
      const workspace = { ...here, project: occurrence.site.project, config: occurrence.site.config };
      const lessons = lessonsByProject.get(id) ?? lessonsInForce(workspace);
      lessonsByProject.set(id, lessons);
      const [lesson] = sample ? matchLessons(lessons, sample) : [];
      const answer = lesson ?? (await hintFor(workspace, cause));
      if (answer) occurrence.coveredBy = { kind: lesson ? 'lesson' : 'hint', name: answer.name };
    }
  }
}

function lessonsInForce(workspace: Workspace): StoredLesson[] {
  const muted = openMutes(workspace).read().lessons;
  return listLessons(workspace).lessons.filter(({ name }) => !muted.includes(name));
}
