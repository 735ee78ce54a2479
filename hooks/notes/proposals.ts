import type { Workspace } from '../../config/workspace.ts';
import type { Submitted } from '../../lessons/capture/submit.ts';
import { findProposal } from '../../lessons/gate/inbox.ts';
import type { Proposed } from '../../lessons/gate/propose.ts';
import { describeProposal } from '../../lessons/gate/show.ts';
import { counted } from '../../lessons/plain-text.ts';

/** What an agent is told of its proposal. `howToApply` differs between the service and the CLI. */
export function proposalReply(
  workspace: Workspace,
  { outcome, id, displaced }: Submitted & Pick<Proposed, 'displaced'>,
  howToApply: string,
): string {
  if (outcome === 'settled') return 'This has been proposed and answered before, so the user is not asked again.';
  if (outcome === 'saved')
    return `Saved, since unloop saw the fix succeed. Tell the user that \`unloop undo ${id}\` takes it back.`;
  return [
    `${outcome === 'queued' ? 'Proposed' : 'Already waiting'} as ${id}. Nothing has been saved yet.`,
    describeProposal(workspace, findProposal(workspace, id)),
    ...(displaced ? [inboxFull(displaced)] : []),
    `Show this to the user. Only once they have said yes, ${howToApply}. Otherwise it waits in \`unloop pending\`.`,
  ].join('\n');
}

export function inboxFull(displaced: number): string {
  return `The inbox is full: ${counted(displaced, 'other proposal')} archived, in \`unloop pending --archived\`.`;
}
