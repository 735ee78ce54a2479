import { join } from 'node:path';
import { errorMessage, UserError } from '../../config/index.ts';
import { lessonFileNames, lessonFolder, type Place, readLessonFile } from './homes.ts';
import { aliasOf } from './labels.ts';
import {
  contentHash,
  describeFinding,
  LESSON_HOMES,
  type LessonHome,
  type StoredLesson,
  toLessonName,
} from './lesson.ts';
import { type Row, readRows } from './lesson-index.ts';
import { outlineOf } from './outline.ts';
import { bodyOf, readLesson } from './parse.ts';
import { trustedHashes } from './trust.ts';

export interface LessonProblem {
  home: LessonHome;
  file: string;
  /** Names the file, and the line where there is one. */
  message: string;
}

export interface Library {
  /** Those in force, the most specific home first. Two homes may hold the same name. */
  lessons: StoredLesson[];
  /** Team lessons awaiting trust. They may be shown to the user, and never to a model. */
  untrusted: StoredLesson[];
  problems: LessonProblem[];
}

/**
 * Reads every file in full. One bad file or folder never hides the others. Files that await trust are parsed only when
 * `untrusted` or `problems` is read, so that a repository cannot make a hook spend its time on them.
 */
export function listLessons(place: Place): Library {
  const library: Library = { lessons: [], untrusted: [], problems: [] };
  const trusted = trustedHashes(place);
  const unparsed: { file: string; text: string }[] = [];
  const attempt = (home: LessonHome, file: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      library.problems.push({ home, file, message: errorMessage(error) });
    }
  };
  for (const home of LESSON_HOMES) {
    const folder = lessonFolder(place, home);
    const fileOfName = new Map<string, string>();
    const add = (file: string, row?: Row): void => {
      const text = readLessonFile(file, home);
      if (home === 'team' && !trusted.has(contentHash(text))) return void unparsed.push({ file, text });
      const lesson = storedLesson(text, file, home, row);
      const twin = fileOfName.get(lesson.name);
      if (twin) throw new UserError(`${file}: the name ${lesson.name} is already taken by ${twin}`);
      fileOfName.set(lesson.name, file);
      library.lessons.push(lesson);
    };
    attempt(home, folder, () => {
      const rows = indexedRows(place, home);
      for (const name of lessonFileNames(place, home)) {
        attempt(home, join(folder, name), () => add(join(folder, name), rows?.get(name)));
      }
    });
  }
  const completed = (): Library => {
    for (const { file, text } of unparsed.splice(0)) {
      attempt('team', file, () => library.untrusted.push(storedLesson(text, file, 'team')));
    }
    return library;
  };
  return {
    lessons: library.lessons,
    get untrusted() {
      return completed().untrusted;
    },
    get problems() {
      return completed().problems;
    },
  };
}

/** The first lesson of that name, which is the one in the most specific home. */
export function findLesson<T extends StoredLesson>(
  lessons: readonly T[],
  name: string,
  home?: LessonHome,
): T | undefined {
  const wanted = toLessonName(name);
  const here = lessons.filter((lesson) => !home || lesson.home === home);
  return here.find((lesson) => lesson.name === wanted) ?? here.find((lesson) => aliasOf(lesson.name) === wanted);
}

/** The index only saves time, so one that cannot be read hides no lesson. */
function indexedRows(place: Place, home: LessonHome): ReadonlyMap<string, Row> | undefined {
  try {
    return readRows(place, home);
  } catch {
    return undefined;
  }
}

function storedLesson(text: string, file: string, home: LessonHome, row?: Row): StoredLesson {
  // YAML is most of the work, and a hook that drafts or searches has no time for that of thousands.
  const [, , hash, summary, rest] = row ?? [];
  if (summary && rest && hash === contentHash(text)) {
    return { ...summary, ...rest, ...bodyOf(outlineOf(text)), home, file, text };
  }
  const { lesson, faults } = readLesson(text, file);
  if (!lesson) throw new UserError(`${file}: ${faults.map(describeFinding).join('; ')}`);
  return { ...lesson, home, file, text };
}
