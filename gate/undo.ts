import { UserError, type Workspace } from '../config/index.ts';
import { archiveWrites } from './archive.ts';
import { isAsWritten, readBackup } from './backup.ts';
import { newId } from './change-list.ts';
import { type Applied, readHistory } from './history.ts';
import { isSeenFrom } from './inbox.ts';
import { transact, type Write } from './transaction.ts';

const OPPOSITE = { NEW: 'DROP', EDIT: 'EDIT', DROP: 'NEW' } as const;

/** The change list with this id, or else the latest one in this project that still stands. */
export function findUndoable({ home, project }: Workspace, id?: string): Applied {
  const history = readHistory(home);
  const undone = new Set(history.map(({ undoes }) => undoes));
  const standing = history.filter((entry) => !entry.undoes && !undone.has(entry.id));
  const found = standing.findLast((entry) => (id === undefined ? isSeenFrom(entry, project.id) : entry.id === id));
  if (found) return found;
  if (id === undefined) throw new UserError('There is nothing to undo in this project.');
  if (undone.has(id)) throw new UserError(`${id} has been undone already.`);
  throw new UserError(`No applied change has the id ${id}.`);
}

/** The newest first, which is the order in which changes to one file can be taken back. */
export function findAllUndoable(workspace: Workspace, ids: readonly string[]): Applied[] {
  if (ids.length === 0) return [findUndoable(workspace)];
  for (const id of ids) findUndoable(workspace, id);
  return readHistory(workspace.home)
    .filter(({ id }) => ids.includes(id))
    .reverse();
}

/** Puts every file back byte for byte, or none if one has been edited since. */
export function undo(workspace: Workspace, id?: string): Applied {
  return transact(workspace.home, () => {
    const original = findUndoable(workspace, id);
    const { steps } = readBackup(workspace.home, original.id);
    if (steps.length === 0) throw new UserError(`The backup of ${original.id} is missing or damaged.`);
    const edited = steps.find((step) => !isAsWritten(step));
    if (edited) throw new UserError(`${edited.path} has changed since ${original.id}, and undoing would lose that.`);
    const changes = original.changes.map((change) => ({ ...change, action: OPPOSITE[change.action] }));
    return {
      applied: { ...original, id: newId(), at: workspace.now, changes, undoes: original.id },
      writes: [
        ...archiveNewFiles(workspace, original),
        ...steps.toReversed().map(({ path, before }) => ({ path, content: before })),
      ],
    };
  });
}

/** A restore, which has no key, puts its file back in the archive by itself. */
function archiveNewFiles({ home, now, project: { root } }: Workspace, { key, project, changes }: Applied): Write[] {
  return changes.flatMap(({ action, kind, file }) =>
    key && action === 'NEW' ? archiveWrites(home, { kind, file, reason: 'Undone', at: now, project, root }) : [],
  );
}
