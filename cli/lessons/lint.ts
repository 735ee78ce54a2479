import { readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { errorMessage, readTextFile, UserError, type Workspace } from '../../config/index.ts';
import {
  checkImport,
  isLessonFileName,
  type LessonProblem,
  type LintFinding,
  lintLesson,
  listLessons,
  readLessonFile,
} from '../../lessons/file/index.ts';
import { counted } from '../../text/index.ts';
import { print, printJson } from '../terminal.ts';
import { currentWorkspace } from '../workspace.ts';
import type { LessonOptions } from './choice.ts';

interface Checked {
  file: string;
  findings: LintFinding[];
  /** Absent for a file that is no lesson. */
  name?: string;
}

export async function lint(paths: string[], options: LessonOptions): Promise<void> {
  const workspace = await currentWorkspace();
  const checked =
    paths.length > 0 ? paths.flatMap(filesAt).map((file) => checkFile(workspace, file)) : checkAll(workspace);
  const findings = [...checked, ...namesTaken(checked)].flatMap(({ file, findings }) =>
    findings.map((finding) => ({ file, ...finding })),
  );
  if (findings.length > 0) process.exitCode = 1;
  if (options.json) {
    printJson(findings);
    return;
  }
  for (const { file, line, rule, message } of findings) print(`${file}:${line}: ${message} [${rule}]`);
  print(`${counted(checked.length, 'file')} checked, ${counted(findings.length, 'finding')}.`);
}

/** Of two lessons with one name in a folder, only one is ever given. A merge of two branches can bring that about. */
function namesTaken(checked: readonly Checked[]): Checked[] {
  const firsts = new Map<string, string>();
  return checked.flatMap(({ file, name }) => {
    if (name === undefined) return [];
    const key = resolve(dirname(file), name);
    const first = firsts.get(key) ?? file;
    firsts.set(key, first);
    return resolve(first) === resolve(file) ? [] : unreadable(file, `the name ${name} is already taken by ${first}`);
  });
}

function filesAt(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${path} does not exist`);
  if (!stats.isDirectory()) return [path];
  return readdirSync(path)
    .filter(isLessonFileName)
    .map((name) => join(path, name));
}

function checkFile({ config }: Workspace, file: string): Checked {
  try {
    const { findings, accepted } = checkImport(readTextFile(file) ?? '', file, config);
    return { file, findings, name: accepted?.lesson.name };
  } catch (error) {
    return unreadable(file, errorMessage(error));
  }
}

function checkAll(workspace: Workspace): Checked[] {
  const { lessons, untrusted, problems } = listLessons(workspace);
  const { config } = workspace;
  return [
    ...[...lessons, ...untrusted].map(({ file, text, name }) => ({
      file,
      name,
      findings: lintLesson(text, { file, config }),
    })),
    ...problems.map((problem) => checkProblem(workspace, problem)),
  ];
}

/** A file that can be read has findings with lines of their own, unless its fault is a name that is taken. */
function checkProblem({ config }: Workspace, { home, file, message }: LessonProblem): Checked {
  try {
    const findings = lintLesson(readLessonFile(file, home), { file, config });
    return findings.length > 0 ? { file, findings } : unreadable(file, message);
  } catch {
    return unreadable(file, message);
  }
}

function unreadable(file: string, message: string): Checked {
  return { file, findings: [{ line: 1, rule: 'format', message: message.replace(`${file}: `, '') }] };
}
