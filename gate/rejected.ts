import { join } from 'node:path';
import type { Workspace } from '../config/index.ts';
import { type Document, openDocument } from '../store/index.ts';
import { isSeenFrom, listFormat, type Proposal } from './inbox.ts';

/** An older rejection still holds, but cannot be taken back. */
const MAX_KEPT = 300;

/** This project's and those for all projects, the latest first. */
export function rejectedProposals(workspace: Workspace): Proposal[] {
  const { proposals } = openRejected(workspace).read();
  return proposals.filter((proposal) => isSeenFrom(proposal, workspace.project.id));
}

export function findRejected(workspace: Workspace, id: string): Proposal | undefined {
  const { proposals } = openRejected(workspace).read();
  return proposals.find((proposal) => proposal.id === id);
}

export function keepRejected(workspace: Workspace, proposal: Proposal): void {
  openRejected(workspace).update((kept) => {
    kept.proposals = [proposal, ...kept.proposals.filter(({ id }) => id !== proposal.id)].slice(0, MAX_KEPT);
  });
}

export function forgetRejected(workspace: Workspace, id: string): void {
  openRejected(workspace).update((kept) => {
    kept.proposals = kept.proposals.filter((proposal) => proposal.id !== id);
  });
}

export function openRejected({ home }: Workspace): Document<{ proposals: Proposal[] }> {
  return openDocument(listFormat, join(home, 'gate', 'rejected.json'));
}
