import type { Workspace } from '../../config/workspace.ts';
import { logError } from '../../store/error-log.ts';
import { headingOf, planFor } from './apply.ts';
import type { Change, ChangeList } from './change-list.ts';
import { checkChanges } from './check.ts';
import type { Applied } from './history.ts';
import { byValue, covers, decide, findProposal, type Inbox, isArchived, openInbox, type Proposal } from './inbox.ts';
import { rebaseWaiting } from './rebase.ts';
import { fromStored, staleness, toStored } from './stored-change.ts';
import { transact, whileGateIsShut } from './transaction.ts';

const MAX_PROPOSALS = 300;

export interface Proposed {
  /** `settled`: the user has answered this before, and is not asked again. */
  outcome: 'queued' | 'duplicate' | 'settled';
  id: string;
}

/** Puts a change list in the inbox. Nothing else is written until it is approved. */
export function propose(workspace: Workspace, list: ChangeList): Proposed {
  const proposal = { ...headingOf(workspace, list), changes: list.changes.map(toStored) };
  return openInbox(workspace.home).update((inbox) => {
    if (isSettled(inbox, proposal, list)) return { outcome: 'settled', id: proposal.id };
    const twin = inbox.proposals.find((other) => covers(other, proposal) && !staleness(other));
    if (twin && (!list.isTopical || JSON.stringify(twin.changes) === JSON.stringify(proposal.changes))) {
      // Growing need counts as a touch, and brings an archived proposal back.
      const { value, at, sessions } = proposal;
      if (value > twin.value) Object.assign(twin, { value, at, sessions });
      return { outcome: 'duplicate', id: twin.id };
    }
    // Checked as stored, for that is what approval will write.
    checkChanges(proposal.changes.map(fromStored), proposal, workspace);
    const others = inbox.proposals.filter((other) => !covers(proposal, other));
    others.sort((a, b) => Number(isArchived(a, workspace)) - Number(isArchived(b, workspace)) || byValue(a, b));
    inbox.proposals = [proposal, ...others].slice(0, MAX_PROPOSALS);
    return { outcome: 'queued', id: proposal.id };
  });
}

export function approve(workspace: Workspace, id: string): Applied {
  let changes: Change[] = [];
  const applied = transact(workspace.home, () => {
    const proposal = findProposal(workspace, id);
    changes = proposal.changes.map(fromStored);
    return planFor(workspace, proposal, changes);
  });
  try {
    rebaseWaiting(workspace.home, changes);
  } catch (error) {
    // The change stands. A proposal that could not follow it shows its conflict.
    logError(workspace.home, 'rebase', error);
  }
  return applied;
}

export function reject(workspace: Workspace, id: string): Proposal {
  return whileGateIsShut(workspace.home, () => {
    const proposal = findProposal(workspace, id);
    decide(workspace.home, { ...proposal, standing: 'rejected' });
    return proposal;
  });
}

/** What was rejected in one project is not offered for all of them either. */
function isSettled({ decisions }: Inbox, proposal: Proposal, { isTopical }: ChangeList): boolean {
  return decisions.some((decision) =>
    decision.standing === 'rejected'
      ? covers(decision, proposal) || covers(proposal, decision)
      : !isTopical && covers(decision, proposal),
  );
}
