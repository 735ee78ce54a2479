import { dirname } from 'node:path';
import type { Digest } from '../../config/digest.ts';
import type { Workspace } from '../../config/workspace.ts';
import type { LessonRequest } from '../../lessons/capture/request.ts';
import { draftKey } from '../../lessons/capture/story.ts';
import { type Submitted, submitDraft } from '../../lessons/capture/submit.ts';
import { isSameTopic, proposedLessons } from '../../lessons/capture/topics.ts';
import { openPrompts } from '../../lessons/corrections/repeats.ts';
import { readLesson } from '../../lessons/file/parse.ts';
import type { ChangeList } from '../../lessons/gate/change-list.ts';
import { decide, digestKey, type Topic } from '../../lessons/gate/inbox.ts';
import { propose } from '../../lessons/gate/propose.ts';
import { lessonFolder } from '../../lessons/homes.ts';
import { LESSON_HOMES } from '../../lessons/lesson.ts';
import { callingSession, routingFor } from '../../lessons/routing/caller.ts';
import { routeRequest } from '../../lessons/routing/route.ts';
import { addEpisode } from '../../lessons/usage.ts';
import { openDigester } from '../../store/key.ts';
import type { ToolContext } from '../service/tool.ts';
import { obstaclesOvercomeBy } from './witness.ts';

/** The way from an agent's request to the gate, for the service and the CLI alike. */
export function proposeForAgent(workspace: ToolContext, request: LessonRequest): Submitted {
  const overcome = obstaclesOvercomeBy(workspace, request.fix ?? '');
  const list = routeRequest(routingFor(workspace, workspace.session?.agent), request, overcome.length > 0);
  const rivals = rivalsOf(workspace, list, overcome);
  // No run can prove a standing rule, and it enters every session, so it is never saved unasked.
  const isAsked = request.always || (request.kind ?? 'lesson') !== 'lesson';
  const submitted = isAsked ? propose(workspace, list) : submitDraft(workspace, list);
  if ((request.action ?? 'NEW') === 'NEW') countEpisode(workspace, list);
  if (submitted.outcome === 'queued' || submitted.outcome === 'saved') {
    const ownKey = digestKey(workspace, list.key);
    for (const rival of rivals) if (rival.key !== ownKey) decide(workspace.home, { ...rival, standing: 'replaced' });
  }
  return submitted;
}

/** The session that teaches a lesson, or teaches it again, is one of its episodes. */
function countEpisode(workspace: ToolContext, { changes: [change] }: ChangeList): void {
  const lesson = change?.kind === 'lesson' && change.after && readLesson(change.after, change.file).lesson;
  const home = lesson && LESSON_HOMES.find((one) => dirname(change.file) === lessonFolder(workspace, one));
  if (!lesson || !home) return;
  const id = (workspace.session ?? callingSession(workspace.host))?.id;
  const session = id ? openDigester(workspace.home)(id) : openPrompts(workspace).read().latest?.session;
  if (session) addEpisode(workspace, { home, name: lesson.name }, session);
}

/** The agent's lesson takes the place of unloop's draft, made or yet to be made, and of its own earlier wording. */
function rivalsOf(workspace: Workspace, { changes }: ChangeList, overcome: readonly Digest[]): Topic[] {
  const lessons = changes.flatMap(
    ({ kind, after, file }) => (kind === 'lesson' && after && readLesson(after, file).lesson) || [],
  );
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
