import { structuredPatch } from 'diff';
import type { FileChange } from '../../hooks/setup/draft.ts';
import type { Plan } from '../../hooks/setup/plan.ts';
import { print } from '../terminal.ts';

export function showPlan({ runtime, changes, notes }: Plan): void {
  if (runtime) print(`copy    the runtime to ${runtime.folder}`);
  for (const change of changes) {
    print(`${change.after ? (change.before ? 'change' : 'create') : 'remove'}  ${change.file}`);
    if (!change.isOwn) print(diffOf(change));
  }
  for (const note of notes) print(note);
}

function diffOf({ before, after }: FileChange): string {
  const { hunks } = structuredPatch('', '', before?.text ?? '', after?.text ?? '', '', '', { context: 0 });
  return hunks.flatMap(({ newStart, lines }) => [`@@ line ${newStart}`, ...lines]).join('\n');
}
