import { UserError, type Workspace } from '../config/index.ts';
import type { Change } from './change-list.ts';
import { ChangedMeanwhileError, readCurrentText } from './current-text.ts';
import { type Bounds, type Destination, destinationOf } from './destination.ts';
import { faultsOf } from './validate.ts';

export type PlacedChange = Change & Destination;

/** Throws unless every change may be made, is valid, and is based on the file as it is now. */
export function checkChanges(changes: readonly Change[], bounds: Bounds, workspace: Workspace): PlacedChange[] {
  if (changes.length === 0) throw new UserError('The change list is empty.');
  const placed = changes.map((change) => ({ ...change, ...destinationOf(change.file, bounds, workspace) }));
  const targets = new Set<string>();
  for (const { file, target, before } of placed) {
    if (targets.has(target)) throw new UserError(`The change list names ${file} twice.`);
    targets.add(target);
    const current = readCurrentText(file);
    if (current !== before) throw new ChangedMeanwhileError(file, before !== undefined, current !== undefined);
  }
  const faults = changes.flatMap((change) => faultsOf(change, workspace.config));
  if (faults.length > 0) throw new UserError(faults.join('\n'));
  return placed;
}
