import { type Command, Option } from 'commander';
import { currentHost, errorMessage, UsageError, UserError, unloopHome, type Workspace } from '../config/index.ts';
import {
  approve,
  archivedProposals,
  describeProposal,
  findAllUndoable,
  findProposal,
  findRejected,
  type Proposal,
  recoverInterrupted,
  reject,
  reopen,
  shortPath,
  undo,
  waitingProposals,
} from '../gate/index.ts';
import { counted } from '../text/index.ts';
import { printApplied } from './change-list.ts';
import { editProposal } from './inbox/edit.ts';
import { approveAllInto } from './lessons/sharing.ts';
import { addPendingCommand, mentionArchived } from './pending.ts';
import { addProposeCommand } from './propose.ts';
import { confirm, isInteractive, print, warn } from './terminal.ts';
import { currentWorkspace } from './workspace.ts';

interface Choice {
  all?: boolean;
  archived?: boolean;
  yes?: boolean;
  team?: boolean;
  global?: boolean;
  edit?: boolean;
}

export function addGateCommands(program: Command): void {
  program.hook('preAction', mendInterrupted);
  addPendingCommand(program);
  const answer = (name: string): Command =>
    program
      .command(name)
      .argument('[ids...]', 'ids from `unloop pending`')
      .option('--all', 'every proposal that is waiting in this project')
      .option('--archived', 'with --all: the archived proposals instead')
      .option('-y, --yes', 'do not ask');
  answer('approve')
    .description('Apply proposals, with a backup')
    .addOption(new Option('--team', "save a drafted lesson in the repository's .unloop/lessons").conflicts('global'))
    .option('--global', 'save a drafted lesson for all my projects')
    .option('--edit', 'change its words in your editor first')
    .action(runApprove);
  answer('reject').description('Turn proposals down, so that they are not made again').action(runReject);
  program
    .command('undo')
    .description('Put back the files of an applied change, or take back a rejection')
    .argument('[ids...]', 'by default, the latest change in this project')
    .option('-y, --yes', 'do not ask')
    .action(runUndo);
  addProposeCommand(program);
}

/** A fault here must not keep the user from `doctor` or any other command. */
function mendInterrupted(): void {
  try {
    const mended = recoverInterrupted(unloopHome(currentHost()));
    if (mended) warn(`"${mended.title}" was interrupted, and has now been ${mended.outcome}.`);
  } catch (error) {
    warn(`An interrupted change could not be mended: ${errorMessage(error)}`);
  }
}

async function runApprove(ids: string[], options: Choice): Promise<void> {
  const workspace = await currentWorkspace();
  const proposals = chosen(workspace, ids, options);
  if (proposals.length === 0) return sayNoneChosen(workspace, options);
  if (options.edit) {
    if (!isInteractive() && !options.yes) throw new UserError('Nothing was written. Without a terminal add --yes.');
    for (const [index, { id }] of proposals.entries()) proposals[index] = await editProposal(workspace, id);
  }
  if (options.team || options.global)
    return approveAllInto(workspace, proposals, options.team ? 'team' : 'global', options);
  for (const proposal of proposals) print(`${describeProposal(workspace, proposal)}\n`);
  if (!(await confirm(`Apply ${counted(proposals.length, 'proposal')}?`, options)))
    return print('Nothing was changed.');
  for (const { id } of proposals) {
    try {
      printApplied(approve(workspace, id));
    } catch (error) {
      warn(`${id} was not applied: ${errorMessage(error)}`);
      process.exitCode = 1;
    }
  }
  if (options.all) mentionArchived(workspace);
}

async function runReject(ids: string[], options: Choice): Promise<void> {
  const workspace = await currentWorkspace();
  const proposals = chosen(workspace, ids, options);
  if (proposals.length === 0) return sayNoneChosen(workspace, options);
  for (const { id, title } of proposals) print(`${id}  ${title}`);
  if (!(await confirm(`Reject ${counted(proposals.length, 'proposal')}?`, options)))
    return print('Nothing was changed.');
  for (const { id } of proposals) reject(workspace, id);
  print(`Rejected. ${proposals.length === 1 ? 'It' : 'They'} will not be proposed again.`);
  if (isInteractive()) print(`\`unloop undo ${proposals.map(({ id }) => id).join(' ')}\` takes that back.`);
  if (options.all) mentionArchived(workspace);
}

async function runUndo(ids: string[], options: Choice): Promise<void> {
  const workspace = await currentWorkspace();
  const rejected = [...new Set(ids)].flatMap((id) => findRejected(workspace, id) ?? []);
  const applied = ids.filter((id) => !rejected.some((proposal) => proposal.id === id));
  const entries = ids.length > 0 && applied.length === 0 ? [] : findAllUndoable(workspace, applied);
  for (const { id, title } of rejected) print(`${id}  ${title}\n  rejected`);
  for (const { id, title, changes } of entries) {
    print(`${id}  ${title}`);
    for (const { action, file } of changes) print(`  ${action} ${shortPath(workspace, file)}`);
  }
  if (!(await confirm('Undo this?', options))) return print('Nothing was changed.');
  for (const { id, changes } of entries) {
    undo(workspace, id);
    print(`Undone: ${counted(changes.length, 'file')} as before.`);
  }
  for (const { id } of rejected) {
    reopen(workspace, id);
    print(`Undone: ${id} is back in \`unloop pending\`.`);
  }
}

function sayNoneChosen(workspace: Workspace, { archived }: Choice): void {
  print(`Nothing is ${archived ? 'archived' : 'waiting'}.`);
  mentionArchived(workspace);
}

function chosen(workspace: Workspace, ids: readonly string[], { all, archived }: Choice): Proposal[] {
  if (Boolean(all) === ids.length > 0) throw new UsageError('Give either ids from `unloop pending`, or --all.');
  if (all) return archived ? archivedProposals(workspace) : waitingProposals(workspace);
  const rejected = ids.find((id) => findRejected(workspace, id));
  if (rejected) throw new UserError(`${rejected} was rejected. \`unloop undo ${rejected}\` puts it back in the inbox.`);
  return [...new Set(ids)].map((id) => findProposal(workspace, id));
}
