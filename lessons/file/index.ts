// The lesson file: its format, its lint, the three homes, and trust in team lessons.

export { isoDate } from './dates.ts';
export { formatLesson, rewriteLesson, setFrontMatterKey } from './format.ts';
export {
  isLessonFileName,
  lessonFile,
  lessonFileNames,
  lessonFolder,
  type Place,
  readLessonFile,
  stateFolder,
} from './homes.ts';
export { checkImport } from './import-check.ts';
export { aliasOf, withoutOutput } from './labels.ts';
export {
  contentHash,
  describeFinding,
  type FrontMatter,
  LESSON_HOMES,
  type Lesson,
  type LessonHome,
  type LessonRef,
  type LintFinding,
  type StoredLesson,
  type Trigger,
  toLessonName,
} from './lesson.ts';
export { cacheFile, mayHideGuard, type Row, readRows, type Summary, writeRows } from './lesson-index.ts';
export { findLesson, type LessonProblem, type Library, listLessons } from './library.ts';
export { isBroadPhrase, lintContent, lintLesson } from './lint.ts';
export { outlineOf, sectionText } from './outline.ts';
export { parseLesson, readLesson } from './parse.ts';
export { promotedBlock, promotedName, withoutPromotedBlock } from './promoted-block.ts';
export { claimAnnouncement, trustedHashes, trustFile, trustLessons } from './trust.ts';
