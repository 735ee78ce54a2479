import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { errorMessage, type Host, readTextFile, UserError, type Workspace } from '../config/index.ts';
import type { FileKind } from '../gate/index.ts';
import { lintLesson } from '../lessons/file/index.ts';
import { refusal } from './lessons/save.ts';
import { confirm, isInteractive, warn } from './terminal.ts';

interface Original {
  kind: FileKind;
  file: string;
  text: string;
}

/**
 * The user's editor works on a copy, so that agents never read a half-made text and the change can be undone. If
 * `keep` refuses the new text, the copy stays and the error says where.
 */
export async function editCopy<Result>(
  workspace: Workspace,
  { kind, file, text }: Original,
  keep: (edited: string) => Result | Promise<Result>,
): Promise<Result> {
  const editor = editorOf(workspace.host);
  const folder = mkdtempSync(join(tmpdir(), 'unloop-edit-'));
  const copy = join(folder, basename(file));
  writeFileSync(copy, text);
  try {
    const result = await keep(await editUntilClean(workspace, editor, copy, kind));
    rmSync(folder, { recursive: true });
    return result;
  } catch (error) {
    if (readTextFile(copy) !== text) throw new UserError(`${errorMessage(error)}\nYour text is kept in ${copy}`);
    rmSync(folder, { recursive: true });
    throw error;
  }
}

async function editUntilClean(
  { host, config }: Workspace,
  editor: string,
  file: string,
  kind: FileKind,
): Promise<string> {
  for (;;) {
    runEditor(host, editor, file);
    const text = readTextFile(file) ?? '';
    const findings = kind === 'lesson' ? lintLesson(text, { file, config }) : [];
    if (findings.length === 0) return text;
    const refused = refusal(file, findings);
    if (!isInteractive()) throw refused;
    warn(refused.message);
    if (!(await confirm('Edit it again?', {}))) throw new UserError('Nothing was changed.');
  }
}

function editorOf({ env, platform }: Host): string {
  const chosen = env.VISUAL || env.EDITOR;
  if (!chosen && !isInteractive()) throw new UserError('Set EDITOR to the command that edits a file.');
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
