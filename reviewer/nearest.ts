import type { Workspace } from '../config/workspace.ts';
import type { StoredLesson } from '../lessons/lesson.ts';
import { findLesson, listLessons } from '../lessons/library.ts';
import { searchLessons } from '../lessons/search.ts';
import type { Excerpt } from './excerpt.ts';

/** Lessons that share no word with the failure fill the places left: another wording is what a reviewer is for. */
export function nearestLessons(workspace: Workspace, { command, input, error }: Excerpt): StoredLesson[] {
  const { lessons } = listLessons(workspace);
  const candidates = lessons.filter(
    (lesson) => lesson.when !== 'always' && lesson === findLesson(lessons, lesson.name),
  );
  const nearestFirst = new Set([...searchLessons(candidates, [error, command, input].join('\n')), ...candidates]);
  return [...nearestFirst].slice(0, workspace.config.reviewer.maxLessons);
}
