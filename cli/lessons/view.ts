import type { Workspace } from '../../config/index.ts';
import { type Library, listLessons, type StoredLesson } from '../../lessons/file/index.ts';
import { isDoubtful, readUsage, searchLessons } from '../../lessons/recall/index.ts';
import { counted, oneLine } from '../../text/index.ts';
import { print, printJson, warn } from '../terminal.ts';
import { currentWorkspace } from '../workspace.ts';
import { chosenHome, chosenLesson, type LessonOptions } from './choice.ts';

const MAX_SEARCH_RESULTS = 20;
const MAX_DESCRIPTION = 100;

interface Summary extends Omit<StoredLesson, 'text' | 'extra'> {
  trusted: boolean;
  doubtful: boolean;
  usage: { recalls: number; uses: number; helped: number; failed: number };
}

export async function list(options: LessonOptions): Promise<void> {
  const workspace = await currentWorkspace();
  const library = listLessons(workspace);
  const none = 'No lessons here yet. `unloop scan --propose` drafts some; `unloop lessons add FILE` saves your own.';
  printLessons(workspace, library, [...library.lessons, ...library.untrusted], options, none);
}

/** Agents run this too, so it leaves out what the user has not trusted. */
export async function search(words: string[], options: LessonOptions): Promise<void> {
  const workspace = await currentWorkspace();
  const library = listLessons(workspace);
  const found = searchLessons(inHome(library.lessons, options), words.join(' '), MAX_SEARCH_RESULTS);
  printLessons(workspace, library, found, options, 'No lesson has those words.');
}

export async function show(name: string, options: LessonOptions): Promise<void> {
  const workspace = await currentWorkspace();
  const library = listLessons(workspace);
  const lesson = chosenLesson(library, name, options);
  const summary = summaryOf(workspace, library, lesson);
  if (options.json) {
    printJson({ ...summary, text: lesson.text });
    return;
  }
  const { recalls, uses, helped, failed } = summary.usage;
  print(`${lesson.file} (${marksOf(summary).join(', ')})`);
  print(`Given ${counted(recalls, 'time')}, followed ${uses}, helped ${helped}, failed ${failed}.\n`);
  print(lesson.text.trimEnd());
}

function printLessons(
  workspace: Workspace,
  library: Library,
  lessons: StoredLesson[],
  options: LessonOptions,
  none: string,
): void {
  for (const { message } of inHome(library.problems, options)) warn(`skipped ${message}`);
  const summaries = inHome(lessons, options).map((lesson) => summaryOf(workspace, library, lesson));
  if (options.json) printJson(summaries);
  else print(summaries.map(describe).join('\n') || none);
}

function describe(summary: Summary): string {
  const description = summary.trusted
    ? oneLine(summary.description, MAX_DESCRIPTION)
    : 'Review it: unloop lessons trust';
  return `${summary.name} (${marksOf(summary).join(', ')})\n  ${description}`;
}

function inHome<T extends Pick<StoredLesson, 'home'>>(items: T[], options: LessonOptions): T[] {
  return items.filter(({ home }) => home === (chosenHome(options) ?? home));
}

function summaryOf(workspace: Workspace, { untrusted }: Library, lesson: StoredLesson): Summary {
  const { text: _text, extra: _extra, ...fields } = lesson;
  const { recalls, uses, helped, failed } = readUsage(workspace, lesson);
  const standing = { trusted: !untrusted.includes(lesson), doubtful: isDoubtful(workspace, lesson) };
  return { ...fields, ...standing, usage: { recalls, uses, helped, failed } };
}

function marksOf({ home, when, guard, verified, trusted, doubtful, pinned, promoted, usage }: Summary): string[] {
  return [
    home,
    !trusted && 'untrusted',
    doubtful && 'doubtful',
    when === 'always' && 'standing',
    guard && 'guard',
    pinned && 'pinned',
    promoted && 'promoted',
    verified && `verified ${verified}`,
    usage.helped > 0 && `helped ${counted(usage.helped, 'time')}`,
  ].filter((mark) => typeof mark === 'string');
}
