import { settingsDiff } from '../../hooks/setup/diff.ts';
import type { Plan } from '../../hooks/setup/plan.ts';
import { print } from '../terminal.ts';

/** The diffs fill several screens, so the list of files comes last, where the question is asked. */
export function showPlan({ runtime, changes, leftovers, notes, isEmpty }: Plan): void {
  for (const { file, before, after, isOwn } of changes) {
    if (!isOwn) print(`${file}\n${settingsDiff(before?.text ?? '', after?.text ?? '')}\n`);
  }
  if (!isEmpty && !runtime && changes.length + leftovers.length === 0) print('update  the record of what is installed');
  if (runtime) print(`copy    the runtime to ${runtime.folder}`);
  for (const { file, before, after } of changes) print(`${after ? (before ? 'change' : 'create') : 'remove'}  ${file}`);
  for (const file of leftovers) print(`remove  ${file}`);
  for (const note of notes) print(note);
}
