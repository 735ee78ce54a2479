import { existsSync } from 'node:fs';
import type { Workspace } from '../../config/index.ts';
import { type ChangeList, digestKey, faultsOf } from '../../gate/index.ts';
import { counted } from '../../text/index.ts';
import { type Lesson, lessonFile, listLessons } from '../file/index.ts';
import { failureOf, matchLessons } from '../recall/index.ts';
import { composeLesson, isProofSeen } from './compose.ts';
import { newLesson } from './lesson-changes.ts';
import { reviseLesson } from './revise.ts';
import { draftKey, type Story } from './story.ts';
import { isSameTopic, proposedLessons } from './topics.ts';

/**
 * What a recovery teaches, as a change list that passes lint: a new lesson, or an edit of the one that covers the
 * topic. Undefined when it adds nothing. Needs no model, and writes nothing.
 */
export function draftLesson(workspace: Workspace, story: Story): ChangeList | undefined {
  const draft = composeLesson(workspace, story);
  const list = draft && changesFor(workspace, story, draft);
  if (!list || list.changes.some((change) => faultsOf(change, workspace.config).length > 0)) return undefined;
  const value = Math.max(story.sessions, 1) * (story.failures.length + 1);
  return { ...list, value, isProofSeen: isProofSeen(story) };
}

function changesFor(workspace: Workspace, story: Story, draft: Lesson): ChangeList | undefined {
  const matching = <T extends Lesson>(lessons: T[]): T[] =>
    story.failures.flatMap((failed) => matchLessons(lessons, failureOf(failed)));
  const { lessons } = listLessons(workspace);
  const matched = matching(lessons);
  // A trigger with commands alone matches every failure of its program, so it shows no common topic.
  const covering = matched.filter(({ when }) => when !== 'always' && when.errors.length > 0);
  const old = covering[0] ?? lessons.find((lesson) => isSameTopic(lesson, { ...draft, name: '' }));
  if (old) return reviseLesson(workspace, story, draft, { old, matching: matched });

  const key = draftKey(story.obstacle);
  const ownKey = digestKey(workspace, key);
  const proposed = proposedLessons(workspace).filter(({ proposal }) => proposal.key !== ownKey);
  if (matching(proposed).length > 0) return undefined;
  const home = story.everywhere ? 'global' : 'project';
  const isTaken = (name: string): boolean =>
    [...lessons, ...proposed].some((other) => other.name === name) || existsSync(lessonFile(workspace, home, name));
  const details = { origin: 'capture', key, sessions: story.sessions, reason: reasonFor(story) };
  return newLesson(workspace, { ...draft, name: freeName(draft.name, isTaken) }, home, details);
}

function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name.slice(0, 56)}-${number}`;
  return free;
}

function reasonFor({ everywhere, sessions, failures }: Story): string {
  if (everywhere) return 'This failure was met in more than one project.';
  if (sessions > 1) return `This failure was met in ${sessions} sessions.`;
  return `The fix took ${counted(failures.length, 'failed attempt')} to find.`;
}
