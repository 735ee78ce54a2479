import { readFileSync, statSync } from 'node:fs';
import type { Workspace } from '../../config/workspace.ts';
import { PRIVATE_FILE } from '../../store/private-file.ts';
import { oneLine } from '../plain-text.ts';
import { redact, safeText } from '../redact.ts';
import { archiveWrites } from './archive.ts';
import { type Change, type ChangeList, newId } from './change-list.ts';
import { checkChanges, type PlacedChange } from './check.ts';
import { encodeLike } from './current-text.ts';
import type { Applied } from './history.ts';
import { digestKey, type Proposal } from './inbox.ts';
import { ABSENT, fileSnapshot } from './snapshot.ts';
import { type Plan, transact, type Write } from './transaction.ts';
import { welcomeLessons } from './welcome.ts';

const SHARED_FILE = 0o644;
const MAX_TITLE_LENGTH = 200;

/** All of a proposal but its changes. */
export type Heading = Omit<Proposal, 'changes'>;

/** Applies a change list at once, for a caller that has the user's consent. */
export function applyChanges(workspace: Workspace, list: ChangeList): Applied {
  return transact(workspace.home, () => planFor(workspace, headingOf(workspace, list), list.changes));
}

export function headingOf(workspace: Workspace, list: ChangeList): Heading {
  return {
    id: newId(),
    key: digestKey(workspace, list.key),
    project: list.everywhere ? undefined : workspace.project.id,
    title: oneLine(safeText(list.title), MAX_TITLE_LENGTH),
    origin: list.origin,
    value: list.value,
    at: workspace.now,
    isProofSeen: list.isProofSeen ?? false,
    sessions: list.sessions,
    root: workspace.project.root,
    allowedFolder: list.allowedFolder,
  };
}

export function planFor(workspace: Workspace, heading: Heading, changes: readonly Change[]): Plan {
  const { id, title, origin, project, key } = heading;
  const summaries = changes.map(({ action, kind, file }) => ({ action, kind, file }));
  const writes = checkChanges(changes, heading, workspace).flatMap((change) => writesFor(change, heading, workspace));
  welcomeLessons(workspace, heading, changes);
  return {
    applied: { id, title, origin, at: workspace.now, project, key, changes: summaries },
    writes,
  };
}

function writesFor(change: PlacedChange, { project, root, allowedFolder }: Heading, workspace: Workspace): Write[] {
  const { kind, file, target } = change;
  switch (change.action) {
    case 'NEW':
      return [{ path: target, content: fileSnapshot(change.after, change.isShared ? SHARED_FILE : PRIVATE_FILE) }];
    case 'EDIT': {
      const bytes = encodeLike(readFileSync(target), change.after, file);
      return [{ path: target, content: fileSnapshot(bytes, statSync(target).mode) }];
    }
    case 'DROP': {
      const label = { kind, file, reason: redact(change.reason), at: workspace.now, project, root, allowedFolder };
      return [...archiveWrites(workspace.home, label), { path: change.entry, content: ABSENT }];
    }
  }
}
