import { UsageError, UserError } from '../../config/errors.ts';
import type { Workspace } from '../../config/workspace.ts';
import { applyChanges } from '../../lessons/gate/apply.ts';
import type { Change, ChangeList } from '../../lessons/gate/change-list.ts';
import { describeFinding, type Finding, type LessonRef } from '../../lessons/lesson.ts';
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
  const common = { kind: 'lesson', file, after, reason: 'written by hand' } as const;
  const change: Change = before === undefined ? { ...common, action: 'NEW' } : { ...common, action: 'EDIT', before };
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

export function refusal(file: string, findings: readonly Finding[]): UserError {
  const lines = findings.map((finding) => `${file}: ${describeFinding(finding)}`);
  return new UserError(['The lesson was not saved.', ...lines].join('\n'));
}
