import { statSync } from 'node:fs';
import type { Workspace } from '../../config/workspace.ts';
import type { ChangeList } from '../gate/change-list.ts';
import { counted } from '../plain-text.ts';
import { mergeChanges } from './merge.ts';
import { retirementChanges } from './retire.ts';
import { listTracked, type Tracked } from './tracked.ts';

export const CURATION = 'curation';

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
  // File times are part of the key, so that what was restored and has aged again is a new question.
  const key = JSON.stringify([CURATION, changes.map(({ file }) => [file, statSync(file).mtimeMs])]);
  return { tracked, list: { title, origin: CURATION, key, value: 0, changes } };
}
