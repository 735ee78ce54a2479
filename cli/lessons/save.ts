import { UsageError, UserError, type Workspace } from '../../config/index.ts';
import { applyChanges, type ChangeList, writeChange } from '../../gate/index.ts';
import { describeFinding, type LessonRef, type LintFinding } from '../../lessons/file/index.ts';
import { confirmAndApply } from '../change-list.ts';
import { print, printJson } from '../terminal.ts';
import type { LessonOptions } from './choice.ts';

interface Saving extends LessonRef {
  file: string;
  before?: string;
  after: string;
}

/** Writes a lesson through the gate, so that `undo` takes it back. */
export async function save(workspace: Workspace, saving: Saving, options: LessonOptions): Promise<void> {
  const { name, home, file, before, after } = saving;
  if (before === after) {
    if (options.json) printJson({ name, home, file, change: null });
    else print(`The lesson ${name} already says this; nothing was changed.`);
    return;
  }
  const change = writeChange({ kind: 'lesson', file, before, after, reason: 'written by hand' });
  const list: ChangeList = {
    title: `${before === undefined ? 'Add' : 'Change'} the ${home} lesson ${name}`,
    origin: 'user',
    key: `user\n${file}\n${after}`,
    value: 0,
    everywhere: home === 'global',
    changes: [change],
  };
  if (options.json) printJson({ name, home, file, change: applyChanges(workspace, list).id });
  else await confirmAndApply(workspace, list, options);
}

/** JSON output leaves no place to show a change and ask about it. */
export function requireYesWithJson({ json, yes }: LessonOptions): void {
  if (json && !yes) throw new UsageError('Nothing was written. With --json, add --yes to confirm.');
}

export function refusal(file: string, findings: readonly LintFinding[]): UserError {
  const lines = findings.map((finding) => `${file}: ${describeFinding(finding)}`);
  return new UserError(['The lesson was not saved.', ...lines].join('\n'));
}
