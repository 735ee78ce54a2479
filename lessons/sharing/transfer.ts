import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorMessage, readTextFile, UserError, type Workspace } from '../../config/index.ts';
import { archivedProposals, fromStored, propose, staleness, waitingProposals, writeChange } from '../../gate/index.ts';
import { redact } from '../../text/index.ts';
import {
  checkImport,
  describeFinding,
  findLesson,
  isLessonFileName,
  type LessonHome,
  lessonFile,
  listLessons,
  readLesson,
  type StoredLesson,
} from '../file/index.ts';
import { portableText } from './portable.ts';
import { homeOfFile } from './share.ts';

const DRAFTS = 'drafts';
/** More would push the inbox's own proposals out. */
const MAX_IMPORTED_FILES = 250;
/** As deep as an export, in an artefact's own folder. */
const MAX_DEPTH = 3;

export interface Exported {
  name: string;
  home: LessonHome;
  draft: boolean;
  file: string;
}

export interface Imported {
  file: string;
  /** `known`: you have it. `settled`: you have answered it before. */
  outcome: 'queued' | 'duplicate' | 'settled' | 'known' | 'refused';
  id?: string;
  name?: string;
  problem?: string;
}

/** Writes `HOME/NAME.md` for each personal lesson that applies here, and `drafts/HOME/NAME.md` for each draft. */
export function exportLessons(workspace: Workspace, folder: string): Exported[] {
  const personal = listLessons(workspace).lessons.filter(({ home }) => home !== 'team');
  const texts = new Map<string, string>();
  const exported = [...personal, ...draftedLessons(workspace)].map((lesson): Exported => {
    const { name, home } = lesson;
    const draft = !personal.includes(lesson);
    const stem = join(folder, draft ? DRAFTS : '', home, name);
    let file = `${stem}.md`;
    for (let number = 2; texts.has(file); number++) file = `${stem}-${number}.md`;
    // A file that was edited in place has not been linted.
    texts.set(file, redact(portableText(workspace, lesson)));
    return { name, home, draft, file };
  });
  const taken = [...texts].find(([file, text]) => (readTextFile(file) ?? text) !== text);
  if (taken) throw new UserError(`Nothing was written: ${taken[0]} holds something else. Name an empty folder.`);
  mkdirSync(folder, { recursive: true });
  for (const [file, text] of texts) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return exported;
}

/** Proposes each lesson under a path. One bad file does not hold up the others. */
export function importLessons(workspace: Workspace, path: string): Imported[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${path} does not exist`);
  const files = stats.isDirectory() ? lessonFilesIn(path, MAX_DEPTH) : [path];
  if (files.length > MAX_IMPORTED_FILES) {
    throw new UserError(`${path} holds more than ${MAX_IMPORTED_FILES} lessons. Import them in parts.`);
  }
  const { lessons, untrusted } = listLessons(workspace);
  return files.map((file) => {
    try {
      return importFile(workspace, file, [...lessons, ...untrusted]);
    } catch (error) {
      return { file, outcome: 'refused', problem: errorMessage(error) };
    }
  });
}

function draftedLessons(workspace: Workspace): StoredLesson[] {
  return [...waitingProposals(workspace), ...archivedProposals(workspace)]
    .filter((proposal) => proposal.changes.every(({ kind }) => kind === 'lesson') && !staleness(proposal))
    .flatMap((proposal) => proposal.changes.map(fromStored))
    .flatMap(({ file, after: text = '' }) => {
      const { lesson } = readLesson(text, file);
      return lesson ? { ...lesson, home: homeOfFile(workspace, file), file, text } : [];
    });
}

/** Links are passed over: an artefact is someone else's files. */
function lessonFilesIn(folder: string, depth: number): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return depth > 0 && !entry.name.startsWith('.') ? lessonFilesIn(path, depth - 1) : [];
      return entry.isFile() && isLessonFileName(entry.name) ? [path] : [];
    })
    .sort();
}

function importFile(workspace: Workspace, source: string, known: readonly StoredLesson[]): Imported {
  const { findings, accepted } = checkImport(readTextFile(source) ?? '', source, workspace.config);
  if (!accepted) throw new UserError(findings.map(describeFinding).join('; '));
  const { lesson, text } = accepted;
  const { name } = lesson;
  if (known.some((one) => one.name === name && [one.text, portableText(workspace, one)].includes(text))) {
    return { file: source, name, outcome: 'known' };
  }
  const home = (['global', 'team'] as const).find((one) => one === basename(dirname(source))) ?? 'project';
  const old = findLesson(known, name, home);
  const file = old?.file ?? lessonFile(workspace, home, name);
  const { outcome, id } = propose(workspace, {
    title: old ? `Update the lesson ${name}` : lesson.description,
    origin: 'import',
    // Each day's CI run drafts the same fix with another date and other evidence.
    key: `import ${home} ${name} ${JSON.stringify([lesson.when, lesson.fix])}`,
    isTopical: true,
    value: 1,
    everywhere: home === 'global',
    changes: [writeChange({ kind: 'lesson', file, before: old?.text, after: text, reason: `imported from ${source}` })],
  });
  return { file: source, name, outcome, id: outcome === 'settled' ? undefined : id };
}
