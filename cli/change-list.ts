import type { Workspace } from '../config/index.ts';
import {
  type Applied,
  applyChanges,
  type ChangeList,
  checkChanges,
  describeChanges,
  viewChange,
  warningLines,
  warningOf,
} from '../gate/index.ts';
import { confirm, print } from './terminal.ts';

const BRIEF_CHANGES = 5;

interface ShowOptions {
  /** Shows the first few changes and counts the rest. */
  brief?: boolean;
}

export function showChangeList(workspace: Workspace, list: ChangeList, { brief }: ShowOptions = {}): void {
  print([list.title, ...warningLines(warningOf(list.changes, workspace.project.root))].join('\n'));
  print(describeChanges(workspace, list.changes.map(viewChange), brief ? BRIEF_CHANGES : undefined));
}

/** Undefined when the user says no. */
export async function confirmAndApply(
  workspace: Workspace,
  list: ChangeList,
  options: ShowOptions & { yes?: boolean },
): Promise<Applied | undefined> {
  // Before anything is shown or asked: a secret is not printed, and a yes is not wasted.
  checkChanges(list.changes, { root: workspace.project.root, allowedFolder: list.allowedFolder }, workspace);
  showChangeList(workspace, list, options);
  if (!(await confirm('Apply this?', options))) {
    print('Nothing was changed.');
    return undefined;
  }
  const applied = applyChanges(workspace, list);
  printApplied(applied);
  return applied;
}

export function printApplied({ id }: Applied): void {
  print(`Applied. \`unloop undo ${id}\` takes it back.`);
}
