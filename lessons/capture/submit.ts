import { dirname } from 'node:path';
import type { Workspace } from '../../config/workspace.ts';
import { outlineOf, sectionText } from '../file/outline.ts';
import type { ChangeList } from '../gate/change-list.ts';
import { approve, propose } from '../gate/propose.ts';
import { lessonFolder } from '../homes.ts';

/** A fix that may destroy or publish something is read by a person before any later session is told to run it. */
const DESTROYS =
  /\brm -\w*[rR]|--force\b|\b(?:push|publish|deploy|drop|flush|truncate|prune|destroy|reset|git clean|down -v)\b/i;

export interface Submitted {
  /** `saved`: applied without asking, under `capture: auto`. `settled`: the user has answered it before. */
  outcome: 'queued' | 'saved' | 'duplicate' | 'settled';
  id: string;
}

/** Hands a lesson to the gate. */
export function submitDraft(workspace: Workspace, list: ChangeList): Submitted {
  const proposed = propose(workspace, list);
  if (proposed.outcome !== 'queued' || !savesItself(workspace, list)) return proposed;
  approve(workspace, proposed.id);
  return { ...proposed, outcome: 'saved' };
}

/** A change to a lesson that the user already has is always theirs to decide. */
function savesItself(workspace: Workspace, { isProofSeen, changes }: ChangeList): boolean {
  const personal = [lessonFolder(workspace, 'project'), lessonFolder(workspace, 'global')];
  return (
    workspace.config.capture === 'auto' &&
    isProofSeen === true &&
    changes.every(
      ({ action, kind, file }) => action === 'NEW' && kind === 'lesson' && personal.includes(dirname(file)),
    ) &&
    !changes.some(({ after = '' }) => DESTROYS.test(sectionText(outlineOf(after), 'fix') ?? ''))
  );
}
