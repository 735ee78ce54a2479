import type { Workspace } from '../../config/workspace.ts';
import { waitingProposals } from '../gate/inbox.ts';
import { propose } from '../gate/propose.ts';
import { CURATION, planCuration } from './plan.ts';

/** Whether a new curation went into the inbox. One that is still unanswered is not joined by another. */
export function proposeCuration(workspace: Workspace): boolean {
  if (waitingProposals(workspace).some(({ origin }) => origin === CURATION)) return false;
  const { list } = planCuration(workspace);
  return list !== undefined && propose(workspace, list).outcome === 'queued';
}
