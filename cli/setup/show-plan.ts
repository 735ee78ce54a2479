import { settingsDiff } from '../../hooks/setup/diff.ts';
import type { Plan } from '../../hooks/setup/plan.ts';
import { print } from '../terminal.ts';

export function showPlan({ runtime, changes, notes, isEmpty }: Plan): void {
  if (!isEmpty && !runtime && changes.length === 0) print('update  the record of what is installed');
  if (runtime) print(`copy    the runtime to ${runtime.folder}`);
  for (const change of changes) {
    print(`${change.after ? (change.before ? 'change' : 'create') : 'remove'}  ${change.file}`);
    if (!change.isOwn) print(settingsDiff(change.before?.text ?? '', change.after?.text ?? ''));
  }
  for (const note of notes) print(note);
}
