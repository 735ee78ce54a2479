import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorMessage, type Host, readTextFile, UserError, type Workspace } from '../../config/index.ts';
import { findLesson, lintLesson, listLessons, parseLesson, type StoredLesson } from '../../lessons/file/index.ts';
import { confirm, isInteractive, warn } from '../terminal.ts';
import { currentWorkspace } from '../workspace.ts';
import { chosenLesson, type LessonOptions } from './choice.ts';
import { refusal, requireYesWithJson, save } from './save.ts';

/** The editor works on a copy, so that agents never read a half-made lesson and the change can be undone. */
export async function edit(name: string, options: LessonOptions): Promise<void> {
  requireYesWithJson(options);
  const workspace = await currentWorkspace();
  const library = listLessons(workspace);
  const lesson = chosenLesson(library, name, options);
  if (!isInteractive() && !options.yes) {
    throw new UserError(`Nothing was written. Without a terminal add --yes, or edit ${lesson.file} itself.`);
  }
  const editor = editorOf(workspace.host, lesson);
  const folder = mkdtempSync(join(tmpdir(), 'unloop-edit-'));
  const copy = join(folder, `${lesson.name}.md`);
  writeFileSync(copy, lesson.text);
  try {
    const after = await editUntilClean(workspace, editor, copy);
    const edited = parseLesson(after, lesson.file);
    if (edited.name !== lesson.name && findLesson(library.lessons, edited.name, lesson.home)) {
      throw new UserError(`The lesson was not saved: another is already named ${edited.name}.`);
    }
    await save(workspace, { ...lesson, name: edited.name, before: lesson.text, after }, options);
  } catch (error) {
    if (readTextFile(copy) !== lesson.text) throw new UserError(`${errorMessage(error)}\nYour text is kept in ${copy}`);
    rmSync(folder, { recursive: true });
    throw error;
  }
  rmSync(folder, { recursive: true });
}

async function editUntilClean({ host, config }: Workspace, editor: string, file: string): Promise<string> {
  for (;;) {
    runEditor(host, editor, file);
    const text = readTextFile(file) ?? '';
    const findings = lintLesson(text, { file, config });
    if (findings.length === 0) return text;
    const refused = refusal(file, findings);
    if (!isInteractive()) throw refused;
    warn(refused.message);
    if (!(await confirm('Edit it again?', {}))) throw new UserError('Nothing was changed.');
  }
}

function editorOf({ env, platform }: Host, { file }: StoredLesson): string {
  const chosen = env.VISUAL || env.EDITOR;
  if (!chosen && !isInteractive()) throw new UserError(`Set EDITOR, or edit ${file} itself.`);
  return chosen || (platform === 'win32' ? 'notepad' : 'vi');
}

/** As in git, the setting is a shell command, such as `code --wait`. The path goes by a variable, and stays text. */
function runEditor({ env, platform }: Host, editor: string, file: string): void {
  const path = platform === 'win32' ? '"%UNLOOP_FILE%"' : '"$UNLOOP_FILE"';
  const { status } = spawnSync(`${editor} ${path}`, {
    shell: true,
    stdio: 'inherit',
    env: { ...env, UNLOOP_FILE: file },
  });
  if (status !== 0) throw new UserError(`The editor (${editor}) failed, so nothing was changed.`);
}
