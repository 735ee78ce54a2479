import { isDeepStrictEqual } from 'node:util';
import type { Workspace } from '../../config/index.ts';
import { fromStored, type Proposal, waitingProposals } from '../../gate/index.ts';
import { codeIn, sharedWords, topicWords } from '../../text/index.ts';
import { type Lesson, readLesson } from '../file/index.ts';
import { similarity } from '../recall/index.ts';
import { triggersOverlap } from './trigger.ts';

/** The share of their words above which two whole lessons say the same. `SAME_TOPIC` is for single texts. */
const SAME_LESSON = 0.7;

export interface ProposedLesson extends Lesson {
  proposal: Proposal;
}

export function isSameTopic(one: Lesson, other: Lesson): boolean {
  if (one.name === other.name) return true;
  // Two rules about one program, such as `git push*` and `git push --force*`, each keep their own words.
  if (one.guard || other.guard) return one.guard === other.guard && isDeepStrictEqual(one.when, other.when);
  if (one.when !== 'always' && other.when !== 'always') return triggersOverlap(one.when, other.when);
  return (
    one.when === other.when &&
    similarity(one, other) >= SAME_LESSON &&
    (one.description === other.description || !areTwoRules(one.fix, other.fix))
  );
}

/** "Test before each commit" and "lint before each commit" share most of their words, but each has one of its own. */
function areTwoRules(one: string, other: string): boolean {
  const [a, b] = [topicWords(one), topicWords(other)];
  return sharedWords(a, b) < Math.min(a.size, b.size);
}

/** Whether a fix in other words still has all the commands and values of a drafted one. */
export function keepsCode(reworded: string, drafted: string): boolean {
  return codeIn(drafted).every((code) => codeIn(reworded).includes(code));
}

/** The lessons that the waiting proposals would write. */
export function proposedLessons(workspace: Workspace): ProposedLesson[] {
  return waitingProposals(workspace)
    .filter((proposal) => proposal.changes.every(({ kind }) => kind === 'lesson'))
    .flatMap((proposal) =>
      proposal.changes.map(fromStored).flatMap(({ after, file }) => {
        const lesson = after === undefined ? undefined : readLesson(after, file).lesson;
        return lesson ? { ...lesson, proposal } : [];
      }),
    );
}
