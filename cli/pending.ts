import { type Command, Option } from 'commander';
import type { Workspace } from '../config/index.ts';
import {
  archivedProposals,
  describeProposal,
  isSeenFrom,
  isWaiting,
  type Overview,
  openInbox,
  type Proposal,
  proposalWarning,
  readOverview,
  rejectedProposals,
  shortPath,
  staleness,
  viewStored,
} from '../gate/index.ts';
import { catchUp } from '../hooks/index.ts';
import type { StoredLesson } from '../lessons/file/index.ts';
import { releaseOverdueDrafts } from '../reviewer/index.ts';
import { counted } from '../text/index.ts';
import { walkThrough } from './inbox/walk.ts';
import { isInteractive, print, printJson, warn } from './terminal.ts';
import { currentWorkspace } from './workspace.ts';

interface Options {
  all?: boolean;
  archived?: boolean;
  rejected?: boolean;
  json?: boolean;
}

export function addPendingCommand(program: Command): void {
  program
    .command('pending')
    .description('Go through what waits for you: proposals, doubtful lessons and untrusted team lessons')
    .option('--all', 'every proposal, not only the most valuable')
    .option('--archived', 'the proposals that grew old, can no longer apply, or found the inbox full')
    .addOption(new Option('--rejected', 'the proposals that you rejected, to take one back').conflicts('archived'))
    .option('--json', 'print everything as JSON')
    .action(run);
}

async function run({ all, archived, rejected, json }: Options): Promise<void> {
  const workspace = await currentWorkspace();
  if (rejected) return listRejected(workspace, json);
  releaseOverdueDrafts(workspace);
  // A reviewer sees a draft before it is proposed, and only a session can start one.
  if (workspace.config.capture !== 'off' && workspace.config.reviewer.backend === 'off')
    await catchUp(workspace, undefined);
  const overview = archived
    ? { proposals: archivedProposals(workspace), doubtful: [], untrusted: [] }
    : readOverview(workspace);
  if (json) {
    if (!archived) mentionArchived(workspace, warn);
    return printJson(asJson(overview));
  }

  const shown = {
    ...overview,
    proposals: overview.proposals.slice(0, all ? undefined : workspace.config.proposals.shown),
  };
  if (Object.values(shown).every((items) => items.length === 0))
    print(`Nothing is ${archived ? 'archived' : 'waiting'}.`);
  else if (isInteractive()) await walkThrough(workspace, shown);
  else list(workspace, shown);
  const hidden = overview.proposals.length - shown.proposals.length;
  if (hidden > 0) print(`${counted(hidden, 'less valuable proposal')} not shown: add --all.`);
  if (archived) return;
  mentionArchived(workspace);
  mentionOtherProjects(workspace);
}

export function mentionArchived(workspace: Workspace, say: (line: string) => void = print): void {
  const archived = archivedProposals(workspace);
  const stale = archived.filter(staleness).length;
  const tell = (count: number, why: string): void => {
    if (count > 0) say(`${counted(count, 'proposal')} archived, ${why}: \`unloop pending --archived\`.`);
  };
  tell(archived.length - stale, 'for age or lack of room');
  tell(stale, 'since a file has changed');
}

function listRejected(workspace: Workspace, json?: boolean): void {
  const proposals = rejectedProposals(workspace);
  if (json) printJson(asJson({ proposals, doubtful: [], untrusted: [] }));
  else if (proposals.length === 0) print('There is no rejection to take back.');
  else {
    for (const { id, title } of proposals) print(`${id}  ${title}`);
    print('`unloop undo ID` puts one back in the inbox.');
  }
}

function list(workspace: Workspace, { proposals, doubtful, untrusted }: Overview): void {
  for (const proposal of proposals) print(`${describeProposal(workspace, proposal)}\n`);
  if (proposals.length > 0) print('Answer with `unloop approve ID` or `unloop reject ID`.');
  const group = (heading: string, lessons: StoredLesson[]): void => {
    if (lessons.length > 0) print(heading);
    for (const { name, file } of lessons) print(`  ${name}  ${shortPath(workspace, file)}`);
  };
  group('Doubtful lessons, which were followed and kept failing (`unloop lessons edit|archive NAME`):', doubtful);
  group('Team lessons awaiting your trust (`unloop lessons trust`):', untrusted);
}

function mentionOtherProjects(workspace: Workspace): void {
  const { proposals } = openInbox(workspace.home).read();
  const roots = proposals
    .filter((proposal) => !isSeenFrom(proposal, workspace.project.id) && isWaiting(proposal, workspace))
    .map(({ root }) => root);
  for (const root of new Set(roots)) {
    print(`${counted(roots.filter((other) => other === root).length, 'proposal')} waiting in ${root}`);
  }
}

function asJson({ proposals, doubtful, untrusted }: Overview): object {
  const lesson = ({ name, home, file, description }: StoredLesson): object => ({ name, home, file, description });
  return { proposals: proposals.map(proposalAsJson), doubtful: doubtful.map(lesson), untrusted: untrusted.map(lesson) };
}

function proposalAsJson(proposal: Proposal): object {
  const { id, title, origin, value, at, project, isProofSeen, changes } = proposal;
  return {
    id,
    title,
    origin,
    value,
    proposedAt: new Date(at).toISOString(),
    everywhere: project === undefined,
    proofSeen: isProofSeen,
    warning: proposalWarning(proposal),
    changes: changes.map(viewStored),
  };
}
