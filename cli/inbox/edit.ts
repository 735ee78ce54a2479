import { basename, dirname, join } from 'node:path';
import { UserError, type Workspace } from '../../config/index.ts';
import { type Change, findProposal, fromStored, INDEX_FILES, type Proposal, reword } from '../../gate/index.ts';
import { findLesson, listLessons, parseLesson, readLesson, setFrontMatterKey } from '../../lessons/file/index.ts';
import { editCopy } from '../editor.ts';

/** The changes that hold a proposal's words. An index, an import and a promoted lesson's mark only follow them. */
export function wordedChanges({ changes, origin }: Proposal): Proposal['changes'] {
  return changes.filter(
    ({ action, kind, file, splices }) =>
      action !== 'DROP' &&
      !(origin === 'promotion' && kind === 'lesson') &&
      !(
        changes.length > 1 &&
        (INDEX_FILES.includes(basename(file)) || splices.every(({ insert }) => /^\s*@\S+\s*$/.test(insert)))
      ),
  );
}

/** Opens each text of a proposal in the user's editor. It goes on waiting, in the new words. */
export async function editProposal(workspace: Workspace, id: string): Promise<Proposal> {
  let proposal = findProposal(workspace, id);
  const worded = wordedChanges(proposal);
  if (worded.length === 0) throw new UserError(`${id} has no text to edit.`);
  for (const { kind, file, after: text = '' } of worded.map(fromStored)) {
    const current = proposal;
    proposal = await editCopy(workspace, { kind, file, text }, (edited) =>
      edited === text ? current : withText(workspace, current, file, edited),
    );
  }
  return proposal;
}

function withText(workspace: Workspace, proposal: Proposal, file: string, text: string): Proposal {
  let { title, isProofSeen } = proposal;
  const changes = proposal.changes.map(fromStored).map((change): Change => {
    if (change.file !== file || change.action === 'DROP') return change;
    if (change.kind !== 'lesson') return { ...change, after: text };
    const [was, is] = [readLesson(change.after, file).lesson, parseLesson(text, file)];
    const isRenamed = is.name !== was?.name;
    if (isRenamed && findLesson(listLessons(workspace).lessons, is.name))
      throw new UserError(`Another lesson is already named ${is.name}.`);
    if (title === was?.description) title = is.description;
    // What unloop saw succeed was the old fix.
    if (is.fix !== was?.fix) isProofSeen = false;
    const after = is.fix !== was?.fix && is.proof === 'seen' ? setFrontMatterKey(text, 'proof', 'claimed') : text;
    return {
      ...change,
      after,
      file: isRenamed && change.action === 'NEW' ? join(dirname(file), `${is.name}.md`) : file,
    };
  });
  return reword(workspace, proposal.id, { title, isProofSeen, changes });
}
