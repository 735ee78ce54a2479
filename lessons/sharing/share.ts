import { basename, dirname } from 'node:path';
import { readTextFile, UserError, type Workspace } from '../../config/index.ts';
import {
  type Applied,
  approve,
  type Change,
  type ChangeList,
  findProposal,
  fromStored,
  isSeenFrom,
  type Proposal,
} from '../../gate/index.ts';
import {
  findLesson,
  type LessonHome,
  lessonFile,
  lessonFolder,
  listLessons,
  parseLesson,
  type StoredLesson,
} from '../file/index.ts';
import { findLeakedPath } from '../publishing/index.ts';
import { readUsage, sessionsNeeded } from '../recall/index.ts';
import { portableText } from './portable.ts';

/** The homes that a lesson can be sent to from the one that it was drafted for. */
export type WiderHome = Exclude<LessonHome, 'project'>;

/** Moves a lesson of this project to the repository. One for all projects is copied, since the others still need it. */
export function shareList(workspace: Workspace, lesson: StoredLesson): ChangeList {
  const { name, home, file, text } = lesson;
  const drop: Change = { action: 'DROP', kind: 'lesson', file, before: text, reason: 'shared with the team' };
  const changes = [...placed(workspace, lesson, 'team', 'shared by you'), ...(home === 'project' ? [drop] : [])];
  if (changes.length === 0) throw new UserError(`The team has the lesson ${name} already.`);
  return {
    title: `Share the lesson ${name} with the team${home === 'global' ? ', and keep it for your other projects' : ''}`,
    origin: 'user',
    key: `share\n${file}\n${text}`,
    value: 0,
    sessions: sessionsNeeded(workspace, readUsage(workspace, lesson)),
    changes,
  };
}

/** What approving a proposal into another home would change. Throws an error that says why it cannot go there. */
export function changesInto(workspace: Workspace, proposal: Proposal, home: WiderHome): Change[] {
  if (!isSeenFrom(proposal, workspace.project.id)) {
    throw new UserError(`${proposal.id} is for another project. Approve it in ${proposal.root}.`);
  }
  const changes = proposal.changes.map(fromStored);
  if (changes.some(({ kind }) => kind !== 'lesson') || changes.every(({ action }) => action === 'DROP')) {
    throw new UserError(`${proposal.id} is not a draft of a lesson, so it has no other home. Approve it as it is.`);
  }
  return changes.flatMap((change): Change[] => {
    const { file, before, after, reason } = change;
    const from = homeOfFile(workspace, file);
    if (after === undefined || (from === home && (home === 'global' || before !== undefined))) return [change];
    const moved = placed(workspace, { ...parseLesson(after, file), home: from, file, text: after }, home, reason);
    if (moved.length === 0) throw new UserError(`The ${home} lessons hold this one already. Reject the proposal.`);
    if (before === undefined) return moved;
    if (from === 'project') return [...moved, { action: 'DROP', kind: 'lesson', file, before, reason: `now ${home}` }];
    return [...moved, change];
  });
}

/** Approves a proposal with its lessons in the team's folder of this checkout, or in the global one. */
export function approveInto(workspace: Workspace, id: string, home: WiderHome): Applied {
  const changes = changesInto(workspace, findProposal(workspace, id), home);
  return approve(workspace, id, { changes, root: workspace.project.root });
}

export function homeOfFile(workspace: Workspace, file: string): LessonHome {
  if (dirname(file) === lessonFolder(workspace, 'global')) return 'global';
  return basename(dirname(dirname(file))) === '.unloop' ? 'team' : 'project';
}

/** Nothing when that home has the very text. It never replaces another lesson, which may be a teammate's. */
function placed(workspace: Workspace, lesson: StoredLesson, home: WiderHome, reason: string): Change[] {
  if (home === 'team' && !workspace.project.gitFolder) {
    throw new UserError(`${workspace.project.root} is not a git repository, so it has no team to share with.`);
  }
  const after = home === 'team' ? portableText(workspace, lesson) : lesson.text;
  const { lessons, untrusted } = listLessons(workspace);
  const twin = findLesson([...lessons, ...untrusted], lesson.name, home);
  const file = twin?.file ?? lessonFile(workspace, home, lesson.name);
  if (twin?.text === after) {
    if (!untrusted.includes(twin)) return [];
    throw new UserError(`The team has this lesson already. Accept it first: unloop lessons trust ${twin.name}`);
  }
  if (readTextFile(file) !== undefined) {
    throw new UserError(
      `${file} holds another lesson named ${lesson.name}. Rename yours, or change that one: unloop lessons edit ${lesson.name} --${home}`,
    );
  }
  const change: Change = { action: 'NEW', kind: 'lesson', file, after, reason };
  if (findLeakedPath(workspace, [change])) {
    throw new UserError(`The lesson ${lesson.name} names someone's home folder. Edit that out before you share it.`);
  }
  return [change];
}
