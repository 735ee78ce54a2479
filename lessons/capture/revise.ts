import type { Digest, Workspace } from '../../config/index.ts';
import type { Adjustment, FinishedCall } from '../../detector/index.ts';
import { changeKey, readRemedy } from '../../detector/index.ts';
import type { ChangeList } from '../../gate/index.ts';
import { oneLine } from '../../text/index.ts';
import { contentHash, type Lesson, type StoredLesson } from '../file/index.ts';
import { fixKeywords, isDoubtful, wordsOfCall } from '../recall/index.ts';
import { editLesson } from './lesson-changes.ts';
import type { Solution } from './solution.ts';
import { keepsCode } from './topics.ts';
import { joinTriggers } from './trigger.ts';

const MAX_RETIRED_LENGTH = 300;

interface Coverage {
  /** The lesson on this topic. */
  old: StoredLesson;
  /** All whose trigger matches the failure. */
  matching: readonly StoredLesson[];
}

/** What a recovery changes in the lesson on its topic. Nothing, when the agent did what a lesson says. */
export function reviseLesson(
  workspace: Workspace,
  { meeting, recovery }: Solution,
  cause: Digest,
  draft: Lesson,
  { old, matching }: Coverage,
): ChangeList | undefined {
  const [first, ...retries] = meeting.failures;
  const isFollowedIn = (calls: readonly FinishedCall[], { fix }: Lesson): boolean =>
    calls
      .map(({ call }) => wordsOfCall(call))
      .some((words) =>
        fixKeywords(fix, first?.call).some((keywords) => keywords.every((word) => words.includes(word))),
      );
  // Nothing can show that a fix in prose alone was not followed.
  const hasHelped = (lesson: StoredLesson): boolean =>
    !isDoubtful(workspace, lesson) &&
    (isLeadOf(lesson, recovery.remedy.changes) ??
      (isFollowedIn(recovery.fix, lesson) || fixKeywords(lesson.fix, first?.call).length === 0));
  if (matching.some(hasHelped)) return undefined;

  const isMissed = !matching.includes(old);
  const when =
    isMissed && old.when !== 'always' && draft.when !== 'always' ? joinTriggers(old.when, draft.when) : old.when;
  const edit = (kind: string, reason: string, fields: Partial<Lesson>): ChangeList => {
    const key = `${kind} ${old.home} ${old.name} ${contentHash(old.fix)} ${cause}`;
    return editLesson(old, { ...old, when, verified: draft.verified, ...fields }, { origin: 'capture', key, reason });
  };
  if (hasHelped(old)) return edit('widen', 'Its trigger missed a failure on its topic.', {});
  if (old.fix.includes(draft.fix) || (old.origin === 'reviewer' && keepsCode(old.fix, draft.fix))) return undefined;
  if (isDoubtful(workspace, old) || (isLeadOf(old, meeting.tried) ?? isFollowedIn(retries, old))) {
    const avoid = [old.avoid, `- The earlier fix: ${oneLine(old.fix, MAX_RETIRED_LENGTH)}`].filter(Boolean).join('\n');
    const { proof, fix, evidence } = draft;
    return edit('correct', 'Its fix was followed and failed, and another worked.', { proof, fix, evidence, avoid });
  }
  return edit('extend', 'The same failure was solved in another way.', {
    fix: `${old.fix}\n\nThis has also worked:\n${draft.fix}`,
    evidence: `${old.evidence}\n\n${draft.evidence}`,
  });
}

/** Whether the main change of a drafted fix is among these. Undefined for a fix in someone's own words. */
function isLeadOf({ fix }: Lesson, changes: readonly Adjustment[]): boolean | undefined {
  const [lead] = readRemedy(fix)?.changes ?? [];
  return lead && changes.some((change) => changeKey(change) === changeKey(lead));
}
