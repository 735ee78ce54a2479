import type { Workspace } from '../../config/index.ts';
import { formatLesson, listLessons, type StoredLesson, withoutOutput } from '../../lessons/file/index.ts';
import { isDoubtful, searchLessons } from '../../lessons/recall/index.ts';
import { safeText, shorten } from '../../text/index.ts';
import { openMutes } from '../mutes.ts';

const MAX_RESULTS = 3;
const MAX_LESSON_LENGTH = 1500;

/** The nearest lessons that a model may read: none that is untrusted or muted. */
export function searchForAgent(workspace: Workspace, query: string): string {
  const muted = openMutes(workspace).read().lessons;
  const lessons = listLessons(workspace).lessons.filter(({ name }) => !muted.includes(name));
  const found = searchLessons(lessons, query, MAX_RESULTS).map((lesson) => present(workspace, lesson));
  return found.join('\n\n') || 'No lesson matches.';
}

function present(workspace: Workspace, lesson: StoredLesson): string {
  const doubt = isDoubtful(workspace, lesson) ? ', doubtful: it has lately failed when followed' : '';
  const told = withoutOutput(lesson);
  // A trigger's errors are a tool's words: they find the lesson, and are not repeated.
  const when = told.when === 'always' ? told.when : { ...told.when, errors: [] };
  const text = shorten(safeText(formatLesson({ ...told, when })).trim(), MAX_LESSON_LENGTH);
  return `Lesson ${told.name} (${told.home}${doubt})\n${text}`;
}
