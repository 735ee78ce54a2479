import { readFileSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { findProject, type Workspace } from '../config/index.ts';
import { contentHash, LESSON_HOMES, lessonFolder, trustedHashes, trustLessons } from '../lessons/file/index.ts';
import { seedSessions } from '../lessons/recall/index.ts';
import { PRIVATE_FILE } from '../store/index.ts';
import { oneLine, redact, safeText } from '../text/index.ts';
import { archiveWrites } from './archive.ts';
import { type Change, type ChangeList, newId } from './change-list.ts';
import { checkChanges, type PlacedChange } from './check.ts';
import { encodeEdit } from './current-text.ts';
import type { Applied } from './history.ts';
import { digestKey, type Proposal } from './inbox.ts';
import { ABSENT, fileSnapshot } from './snapshot.ts';
import { transact, type Write, type WritePlan } from './transaction.ts';

const SHARED_FILE = 0o644;
const MAX_TITLE_LENGTH = 200;

/** All of a proposal but its changes. */
export type ProposalHeader = Omit<Proposal, 'changes'>;

/** Applies a change list at once, for a caller that has the user's consent. */
export function applyChanges(workspace: Workspace, list: ChangeList): Applied {
  return transact(workspace.home, () => planFor(workspace, headerOf(workspace, list), list.changes));
}

export function headerOf(workspace: Workspace, list: ChangeList): ProposalHeader {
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

export function planFor(workspace: Workspace, header: ProposalHeader, changes: readonly Change[]): WritePlan {
  const { id, title, origin, project, key } = header;
  const summaries = changes.map(({ action, kind, file }) => ({ action, kind, file }));
  const writes = checkChanges(changes, header, workspace).flatMap((change) => writesFor(change, header, workspace));
  trustAndSeedLessons(workspace, header, changes);
  return {
    applied: { id, title, origin, at: workspace.now, project, key, changes: summaries },
    writes,
  };
}

function writesFor(
  change: PlacedChange,
  { project, root, allowedFolder }: ProposalHeader,
  workspace: Workspace,
): Write[] {
  const { kind, file, target } = change;
  switch (change.action) {
    case 'NEW':
      return [{ path: target, content: fileSnapshot(change.after, change.isShared ? SHARED_FILE : PRIVATE_FILE) }];
    case 'EDIT': {
      const bytes = encodeEdit(readFileSync(target), change.after, file);
      return [{ path: target, content: fileSnapshot(bytes, statSync(target).mode) }];
    }
    case 'DROP': {
      const label = { kind, file, reason: redact(change.reason), at: workspace.now, project, root, allowedFolder };
      return [...archiveWrites(workspace.home, label), { path: change.entry, content: ABSENT }];
    }
  }
}

/**
 * Trusts an approved team lesson, and seeds its count of sessions. Both are done before the file is
 * written, and no crash can leave an approved lesson without them.
 */
function trustAndSeedLessons(
  { home }: Workspace,
  { root, sessions }: Pick<Proposal, 'root' | 'sessions'>,
  changes: readonly Change[],
): void {
  const place = { home, project: findProject(root, home) };
  for (const { kind, file, before, after } of changes) {
    const which = LESSON_HOMES.findLast((candidate) => lessonFolder(place, candidate) === dirname(file));
    if (kind !== 'lesson' || !which || after === undefined) continue;
    if (sessions && before === undefined) seedSessions(place, { home: which, name: basename(file, '.md') }, sessions);
    // The user has seen all of a new lesson, but of an edited one only the diff.
    if (which === 'team' && (before === undefined || trustedHashes(place).has(contentHash(before)))) {
      trustLessons(place, [after]);
    }
  }
}
