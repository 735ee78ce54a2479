import { statSync } from 'node:fs';
import type { Workspace } from '../../config/index.ts';
import { type ChangeList, propose, waitingProposals } from '../../gate/index.ts';
import { counted } from '../../text/index.ts';
import { mergeChanges } from './merge.ts';
import { retirementChanges } from './retire.ts';
import { listTracked, type Tracked } from './tracked.ts';

const CURATION = 'curation';

export interface Curation {
  tracked: Tracked[];
  /** Undefined when there is nothing to archive or merge. */
  list?: ChangeList;
}

export function planCuration(workspace: Workspace): Curation {
  const tracked = listTracked(workspace);
  const expired = tracked.filter(({ standing }) => standing === 'expired');
  const mergeable = tracked
    .filter(({ standing, promotedTo }) => (standing === 'active' || standing === 'stale') && !promotedTo)
    .sort((a, b) => b.uses - a.uses)
    .flatMap(({ lesson }) => lesson ?? []);
  const merges = mergeChanges(mergeable, workspace.config.curation.mergeSimilarity);
  const retirements = expired.map((one) => ({ tracked: one, reason: `Unused for ${counted(one.idleDays, 'day')}` }));
  const changes = [...retirementChanges(workspace, retirements), ...merges];
  if (changes.length === 0) return { tracked };

  const merged = merges.filter(({ action }) => action === 'DROP').length;
  const title = `Curate: ${expired.length} to archive, ${merged} to merge`;
  // File times are part of the key, so that what was restored and has aged again is proposed again.
  const key = JSON.stringify([CURATION, changes.map(({ file }) => [file, statSync(file).mtimeMs])]);
  return { tracked, list: { title, origin: CURATION, key, value: 0, changes } };
}

/** Whether a new curation went into the inbox. One that is still unanswered is not joined by another. */
export function proposeCuration(workspace: Workspace): boolean {
  if (waitingProposals(workspace).some(({ origin }) => origin === CURATION)) return false;
  const { list } = planCuration(workspace);
  return list !== undefined && propose(workspace, list).outcome === 'queued';
}
