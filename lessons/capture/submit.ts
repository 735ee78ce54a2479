import { dirname } from 'node:path';
import type { Workspace } from '../../config/index.ts';
import { approve, type ChangeList, propose, warningOf } from '../../gate/index.ts';
import { lessonFolder, readLesson } from '../file/index.ts';

export interface Submitted {
  /** `saved`: applied without asking, under `capture: auto`. `settled`: the user has answered it before. */
  outcome: 'queued' | 'saved' | 'duplicate' | 'settled';
  id: string;
  /** Why its fix must be read first. */
  warning?: string;
}

/** Hands a lesson to the gate. */
export function submitDraft(workspace: Workspace, list: ChangeList): Submitted {
  const proposed = propose(workspace, list);
  const warning = warningOf(list.changes, workspace.project.root);
  if (warning) return { ...proposed, warning };
  if (proposed.outcome !== 'queued' || !savesItself(workspace, list)) return proposed;
  approve(workspace, proposed.id);
  return { ...proposed, outcome: 'saved' };
}

/** A change to a lesson that the user already has is always theirs to decide, and so is a guard. */
function savesItself(workspace: Workspace, { isProofSeen, changes }: ChangeList): boolean {
  const personal = [lessonFolder(workspace, 'project'), lessonFolder(workspace, 'global')];
  return (
    workspace.config.capture === 'auto' &&
    isProofSeen === true &&
    changes.every(
      ({ action, kind, file }) => action === 'NEW' && kind === 'lesson' && personal.includes(dirname(file)),
    ) &&
    !changes.some(({ after = '', file }) => readLesson(after, file).lesson?.guard)
  );
}
