import type { Workspace } from '../../config/workspace.ts';
import { readLesson } from '../file/parse.ts';
import { type Proposal, waitingProposals } from '../gate/inbox.ts';
import { fromStored, staleness } from '../gate/stored-change.ts';
import type { Lesson } from '../lesson.ts';
import { topicWords } from '../routing/likeness.ts';
import { sharedWords, similarity } from '../search.ts';
import { triggersOverlap } from './trigger.ts';

/** The share of their words above which two lessons say the same. */
const SAME_TOPIC = 0.7;

export interface ProposedLesson extends Lesson {
  proposal: Proposal;
}

export function isSameTopic(one: Lesson, other: Lesson): boolean {
  if (one.name === other.name) return true;
  if (one.when !== 'always' && other.when !== 'always') return triggersOverlap(one.when, other.when);
  return (
    one.when === other.when &&
    similarity(one, other) >= SAME_TOPIC &&
    (one.description === other.description || !areTwoRules(one.fix, other.fix))
  );
}

/** "Test before each commit" and "lint before each commit" share most of their words, but each has one of its own. */
function areTwoRules(one: string, other: string): boolean {
  const [a, b] = [topicWords(one), topicWords(other)];
  return sharedWords(a, b) < Math.min(a.size, b.size);
}

/** The lessons that the waiting proposals would write. */
export function proposedLessons(workspace: Workspace): ProposedLesson[] {
  return waitingProposals(workspace)
    .filter((proposal) => proposal.changes.every(({ kind }) => kind === 'lesson') && !staleness(proposal))
    .flatMap((proposal) =>
      proposal.changes.map(fromStored).flatMap(({ after, file }) => {
        const lesson = after === undefined ? undefined : readLesson(after, file).lesson;
        return lesson ? { ...lesson, proposal } : [];
      }),
    );
}
