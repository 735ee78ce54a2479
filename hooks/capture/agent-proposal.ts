import type { Digest } from '../../config/digest.ts';
import type { Workspace } from '../../config/workspace.ts';
import { changesForRequest } from '../../lessons/capture/from-request.ts';
import type { LessonRequest } from '../../lessons/capture/request.ts';
import { draftKey } from '../../lessons/capture/story.ts';
import { type Submitted, submitDraft } from '../../lessons/capture/submit.ts';
import { isSameTopic, proposedLessons } from '../../lessons/capture/topics.ts';
import { readLesson } from '../../lessons/file/parse.ts';
import type { ChangeList } from '../../lessons/gate/change-list.ts';
import { decide, digestKey, type Topic } from '../../lessons/gate/inbox.ts';
import { propose } from '../../lessons/gate/propose.ts';
import { obstaclesOvercomeBy } from './witness.ts';

/** The way from an agent's request to the gate, for the service and the CLI alike. */
export function proposeForAgent(workspace: Workspace, request: LessonRequest): Submitted {
  const overcome = obstaclesOvercomeBy(workspace, request.fix ?? '');
  const list = changesForRequest(workspace, request, overcome.length > 0);
  const rivals = rivalsOf(workspace, list, overcome);
  // No run can prove a standing rule, and it enters every session, so it is never saved unasked.
  const submitted = request.always ? propose(workspace, list) : submitDraft(workspace, list);
  if (submitted.outcome === 'queued' || submitted.outcome === 'saved') {
    const ownKey = digestKey(workspace, list.key);
    for (const rival of rivals) if (rival.key !== ownKey) decide(workspace.home, { ...rival, standing: 'replaced' });
  }
  return submitted;
}

/** The agent's lesson takes the place of unloop's draft, made or yet to be made, and of its own earlier wording. */
function rivalsOf(workspace: Workspace, { changes }: ChangeList, overcome: readonly Digest[]): Topic[] {
  const lessons = changes.flatMap(({ after, file }) => (after && readLesson(after, file).lesson) || []);
  const waiting = proposedLessons(workspace)
    .filter((other) => lessons.some((lesson) => isSameTopic(lesson, other)))
    .map(({ proposal }) => proposal)
    .filter(({ origin }) => ['agent', 'capture', 'scan'].includes(origin));
  const unmade = overcome.map((obstacle) => ({
    key: digestKey(workspace, draftKey(obstacle)),
    project: workspace.project.id,
  }));
  return [...waiting, ...unmade];
}
