import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { faultOfPath } from '../../agents/index.ts';
import { readTextFile, UserError, type Workspace } from '../../config/index.ts';
import { archivedProposals, fromStored, type Proposal, waitingProposals } from '../../gate/index.ts';
import { describeRecord } from '../../lessons/capture/index.ts';
import {
  checkImport,
  describeFinding,
  findLesson,
  listLessons,
  readLesson,
  type StoredLesson,
} from '../../lessons/file/index.ts';
import { type Tested, type TestResult, testLessons } from '../../reports/index.ts';
import { counted } from '../../text/index.ts';
import { scanWithProgress } from '../scan-screen.ts';
import { print, printJson } from '../terminal.ts';
import { currentWorkspace } from '../workspace.ts';
import { chosenLesson, type LessonOptions } from './choice.ts';

export async function test(first: string | undefined, rest: string[], options: LessonOptions): Promise<void> {
  const workspace = await currentWorkspace();
  const named = first === undefined ? undefined : await lessonsNamed(workspace, first, options);
  const paths = named || first === undefined ? rest : [first, ...rest];
  // A record from only some of the transcripts would mislead, and might cost a lesson.
  for (const path of paths) {
    const fault = await faultOfPath(path);
    if (fault) throw new UserError(fault);
  }
  const lessons = named ?? listLessons(workspace).lessons.map(fromHome);
  if (lessons.length === 0) return options.json ? printJson({ sessions: 0, lessons }) : print('No lessons to test.');
  const report = await testLessons(workspace, lessons, { paths, scan: scanWithProgress });
  if (options.json) return printJson(report);
  if (report.sessions === 0) return print('No past session was found. Name transcripts, or a folder of them.');
  for (const result of report.lessons) print(linesFor(result).join('\n'));
  const faults = report.lessons.filter(({ fault }) => fault).length;
  print(`${counted(lessons.length, 'lesson')} tried on ${counted(report.sessions, 'session')}, ${faults} flagged.`);
}

/** Undefined when the word names transcripts. */
async function lessonsNamed(workspace: Workspace, word: string, options: LessonOptions): Promise<Tested[] | undefined> {
  const library = listLessons(workspace);
  const stored = [...library.lessons, ...library.untrusted];
  const lesson = findLesson(stored, word) ?? stored.find(({ file }) => file === resolve(word));
  if (lesson) return [fromHome(lesson)];
  const proposal = [...waitingProposals(workspace), ...archivedProposals(workspace)].find(({ id }) => id === word);
  if (proposal) return fromProposal(proposal);
  if (!statSync(word, { throwIfNoEntry: false })) {
    if (/[/\\.]/.test(word)) throw new UserError(`${word} does not exist`);
    return [fromHome(chosenLesson(library, word, options))];
  }
  return /\.md$/i.test(word) || (await faultOfPath(word)) ? [fromFile(workspace, word)] : undefined;
}

function fromHome(lesson: StoredLesson): Tested {
  return { ...lesson, isGlobal: lesson.home === 'global' };
}

function fromProposal({ id, changes, project }: Proposal): Tested[] {
  const lessons = changes.map(fromStored).flatMap(({ kind, file, after }) => {
    const lesson = kind === 'lesson' && after !== undefined ? readLesson(after, file).lesson : undefined;
    return lesson ? { ...lesson, file, isGlobal: project === undefined } : [];
  });
  if (lessons.length === 0) throw new UserError(`The proposal ${id} writes no lesson.`);
  return lessons;
}

/** A lesson that lint would refuse can still be tried: its record may show why. */
function fromFile({ config }: Workspace, file: string): Tested {
  const text = readTextFile(file) ?? '';
  const { accepted, findings } = checkImport(text, file, config);
  const lesson = accepted?.lesson ?? readLesson(text, file).lesson;
  if (!lesson) throw new UserError([`${file} is not a lesson:`, ...findings.map(describeFinding)].join('\n  '));
  return { ...lesson, file: resolve(file), isGlobal: false };
}

function linesFor({ name, home, record, fault, proposal }: TestResult): string[] {
  const label = home ? `${name} (${home})` : name;
  const lines = [`${label}: ${record ? describeRecord(record) : 'has no command or error to look for'}`];
  if (fault) lines.push(`  It does badly: ${fault}.`);
  if (!proposal) return lines;
  const { id, outcome, action, warning } = proposal;
  const what = action === 'EDIT' ? 'an EDIT to a fix that passes' : 'a DROP';
  if (outcome === 'settled') return [...lines, `  You have already answered the proposal of ${what}.`];
  lines.push(`  Proposed ${what} (${id}): see \`unloop pending\`.`);
  return warning ? [...lines, `  Warning: ${warning}`] : lines;
}
