import { UserError, type Workspace } from '../config/index.ts';
import { logError } from '../store/index.ts';
import { headerOf, planFor } from './apply.ts';
import type { Change, ChangeList } from './change-list.ts';
import { checkChanges } from './check.ts';
import type { Applied } from './history.ts';
import {
  byValue,
  covers,
  decide,
  findProposal,
  isExpired,
  type Proposal,
  unanswered,
  updateInbox,
  type WholeInbox,
} from './inbox.ts';
import { rebaseWaiting } from './rebase.ts';
import { findRejected, forgetRejected, keepRejected } from './rejected.ts';
import { staleness } from './staleness.ts';
import { fromStored, toStored } from './stored-change.ts';
import { transact, withGateLock } from './transaction.ts';

const MAX_PROPOSALS = 300;

export interface Proposed {
  /** `settled`: the user has answered this before, and is not asked again. */
  outcome: 'queued' | 'duplicate' | 'settled';
  id: string;
  /** How many others were archived to make room for it, if any. */
  displaced?: number;
}

/** Puts a change list in the inbox. Nothing else is written until it is approved. */
export function propose(workspace: Workspace, list: ChangeList): Proposed {
  const proposal = { ...headerOf(workspace, list), changes: list.changes.map(toStored) };
  return updateInbox(workspace.home, (inbox) => {
    if (isSettled(inbox, proposal, list)) return { outcome: 'settled', id: proposal.id };
    const twin = unanswered(inbox).find((other) => covers(other, proposal) && !staleness(other));
    if (
      twin &&
      (!list.isTopical || twin.isEdited || JSON.stringify(twin.changes) === JSON.stringify(proposal.changes))
    ) {
      // A higher value renews the proposal's date, which brings an archived one back.
      const { value, at, sessions } = proposal;
      const room = value > twin.value ? admit(workspace, inbox, { ...twin, value, at, sessions }) : {};
      return { outcome: 'duplicate', id: twin.id, ...room };
    }
    // Checked as stored, for that is what approval will write.
    checkChanges(proposal.changes.map(fromStored), proposal, workspace);
    return { outcome: 'queued', id: proposal.id, ...admit(workspace, inbox, proposal) };
  });
}

/** `instead` is applied in place of the proposal's own changes, such as its lesson in another home. */
export function approve(workspace: Workspace, id: string, instead?: { changes: Change[]; root: string }): Applied {
  let changes: Change[] = [];
  const applied = transact(workspace.home, () => {
    const proposal = findProposal(workspace, id);
    const stale = staleness(proposal);
    if (stale) throw new UserError(stale);
    changes = instead?.changes ?? proposal.changes.map(fromStored);
    return planFor(workspace, { ...proposal, root: instead?.root ?? proposal.root }, changes);
  });
  try {
    rebaseWaiting(workspace.home, changes);
  } catch (error) {
    // The approved change stays applied. A proposal that could not be rebased on it will show a conflict.
    logError(workspace.home, 'rebase', error);
  }
  return applied;
}

/** The proposal is kept before it leaves the inbox, so that a crash cannot lose it. */
export function reject(workspace: Workspace, id: string): Proposal {
  return withGateLock(workspace.home, () => {
    const proposal = findProposal(workspace, id);
    keepRejected(workspace, proposal);
    decide(workspace.home, { ...proposal, standing: 'rejected' });
    return proposal;
  });
}

/** Takes a rejection back: the proposal waits again, under its id. */
export function reopen(workspace: Workspace, id: string): void {
  withGateLock(workspace.home, () => {
    const proposal = findRejected(workspace, id);
    if (!proposal) throw new UserError(`No rejected proposal has the id ${id}.`);
    updateInbox(workspace.home, (inbox) => {
      inbox.decisions = inbox.decisions.filter((one) => one.standing !== 'rejected' || !covers(proposal, one));
      admit(workspace, inbox, { ...proposal, at: workspace.now });
    });
    forgetRejected(workspace, id);
  });
}

/** Puts the user's own wording in a proposal. No later draft on its topic replaces it. */
export function reword(
  workspace: Workspace,
  id: string,
  edit: Pick<Proposal, 'title' | 'isProofSeen'> & { changes: Change[] },
): Proposal {
  return withGateLock(workspace.home, () => {
    const changes = edit.changes.map(toStored);
    const proposal = { ...findProposal(workspace, id), ...edit, changes, isEdited: true, at: workspace.now };
    checkChanges(changes.map(fromStored), proposal, workspace);
    updateInbox(workspace.home, (inbox) => admit(workspace, inbox, proposal));
    return proposal;
  });
}

/** Puts a proposal in the place of any on its topic. A full inbox archives its least valuable. */
function admit(workspace: Workspace, inbox: WholeInbox, proposal: Proposal): Pick<Proposed, 'displaced'> {
  const others = inbox.proposals.filter((other) => !covers(proposal, other));
  others.sort((a, b) => Number(isExpired(a, workspace)) - Number(isExpired(b, workspace)) || byValue(a, b));
  const displaced = others.splice(MAX_PROPOSALS - 1);
  inbox.proposals = [proposal, ...others];
  inbox.overflow.push(...displaced);
  return displaced.length > 0 ? { displaced: displaced.length } : {};
}

/** What was rejected in one project is not offered for all of them either. */
function isSettled({ decisions }: WholeInbox, proposal: Proposal, { isTopical }: ChangeList): boolean {
  return decisions.some((decision) =>
    decision.standing === 'rejected'
      ? covers(decision, proposal) || covers(proposal, decision)
      : !isTopical && covers(decision, proposal),
  );
}
