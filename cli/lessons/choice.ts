import { UserError } from '../../config/index.ts';
import { findLesson, type LessonHome, type Library, type StoredLesson } from '../../lessons/file/index.ts';
import { searchLessons } from '../../lessons/recall/index.ts';

export interface LessonOptions {
  json?: boolean;
  yes?: boolean;
  global?: boolean;
  team?: boolean;
}

export function chosenHome({ global, team }: LessonOptions): LessonHome | undefined {
  if (global) return 'global';
  return team ? 'team' : undefined;
}

/** Throws an error that suggests what may have been meant. */
export function chosenLesson(
  { lessons, untrusted, problems }: Library,
  name: string,
  options: LessonOptions,
): StoredLesson {
  const all = [...lessons, ...untrusted];
  const lesson = findLesson(all, name, chosenHome(options));
  if (lesson) return lesson;
  const unreadable = problems.find(({ file }) => file.endsWith(`${name}.md`));
  if (unreadable) throw new UserError(unreadable.message);
  const [nearest] = searchLessons(all, name, 1);
  const hint = nearest ? `Did you mean ${nearest.name} (${nearest.home})?` : '`unloop lessons list` shows them all.';
  throw new UserError(`There is no lesson named ${JSON.stringify(name)} here. ${hint}`);
}
