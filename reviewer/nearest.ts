import type { Workspace } from '../config/index.ts';
import { findLesson, listLessons, type StoredLesson } from '../lessons/file/index.ts';
import { searchLessons } from '../lessons/recall/index.ts';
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
