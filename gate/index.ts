// Every change to lessons, memory, instructions or skills: the inbox, apply and undo.

export { applyChanges } from './apply.ts';
export { type Archived, listArchived, restoreArchived } from './archive.ts';
export {
  type Change,
  type ChangeList,
  changeListSchema,
  type FileKind,
  INDEX_FILES,
  writeChange,
} from './change-list.ts';
export { checkChanges } from './check.ts';
export { agentFoldersOf, destinationOf } from './destination.ts';
export { type Applied, filesWritten, readHistory, type WrittenFile } from './history.ts';
export {
  archivedProposals,
  decide,
  digestKey,
  findProposal,
  isSeenFrom,
  isWaiting,
  openInbox,
  type Proposal,
  type ProposalTopic,
  standingOf,
  waitingProposals,
} from './inbox.ts';
export { hasJournal } from './journal.ts';
export { inboxCounts, type Overview, readOverview } from './overview.ts';
export { approve, type Proposed, propose, reject, reopen, reword } from './propose.ts';
export { findRejected, rejectedProposals } from './rejected.ts';
export {
  describeChanges,
  describeProposal,
  proposalFacts,
  proposalWarning,
  revealed,
  shortPath,
  viewChange,
  viewStored,
  warningLines,
} from './show.ts';
export { staleness } from './staleness.ts';
export { fromStored } from './stored-change.ts';
export { recoverInterrupted } from './transaction.ts';
export { findAllUndoable, undo } from './undo.ts';
export { faultsOf } from './validate.ts';
export { warningOf } from './warning.ts';
