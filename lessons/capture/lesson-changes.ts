import type { Workspace } from '../../config/index.ts';
import type { ChangeList } from '../../gate/index.ts';
import {
  contentHash,
  formatLesson,
  type Lesson,
  type LessonHome,
  lessonFile,
  rewriteLesson,
  type StoredLesson,
} from '../file/index.ts';

type Details = Pick<ChangeList, 'origin'> & Partial<Omit<ChangeList, 'changes'>> & { reason: string };

export function newLesson(workspace: Workspace, lesson: Lesson, home: LessonHome, details: Details): ChangeList {
  const { reason, ...rest } = details;
  const file = lessonFile(workspace, home, lesson.name);
  return {
    title: lesson.description,
    ...defaults(lesson, home, 'new'),
    ...rest,
    changes: [{ action: 'NEW', kind: 'lesson', file, reason, after: formatLesson(lesson) }],
  };
}

export function editLesson(old: StoredLesson, lesson: Lesson, { reason, ...rest }: Details): ChangeList {
  return {
    title: `Update the lesson ${old.name}`,
    ...defaults(lesson, old.home, 'edit'),
    ...rest,
    changes: [
      { action: 'EDIT', kind: 'lesson', file: old.file, reason, before: old.text, after: rewriteLesson(old, lesson) },
    ],
  };
}

export function dropLesson(old: StoredLesson, { reason, ...rest }: Details): ChangeList {
  return {
    title: `Archive the lesson ${old.name}`,
    ...defaults(old, old.home, 'drop'),
    ...rest,
    changes: [{ action: 'DROP', kind: 'lesson', file: old.file, reason, before: old.text }],
  };
}

/** The key leaves out the date, so that the same lesson on another day is the same proposal. */
function defaults(lesson: Lesson, home: LessonHome, verb: string): Pick<ChangeList, 'key' | 'value' | 'everywhere'> {
  const content = contentHash(formatLesson({ ...lesson, verified: undefined, proof: undefined }));
  return { key: `${verb} lesson ${home} ${content}`, value: 1, everywhere: home === 'global' };
}

export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name.slice(0, 56)}-${number}`;
  return free;
}
