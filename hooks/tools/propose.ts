import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { MINUTE, type Workspace } from '../../config/index.ts';
import { type Attempt, readCauses, signCall, wayPast } from '../../detector/index.ts';
import {
  type ChangeList,
  decide,
  describeProposal,
  digestKey,
  findProposal,
  type ProposalTopic,
  type Proposed,
  propose,
} from '../../gate/index.ts';
import {
  draftKey,
  isSameTopic,
  type LessonRequest,
  proposedLessons,
  type Submitted,
  submitDraft,
} from '../../lessons/capture/index.ts';
import { openPrompts } from '../../lessons/corrections/index.ts';
import { LESSON_HOMES, lessonFolder, readLesson } from '../../lessons/file/index.ts';
import { callingSession, routeRequest, routingFor } from '../../lessons/publishing/index.ts';
import { addEpisode } from '../../lessons/recall/index.ts';
import { listSessionFolders, openDigester } from '../../store/index.ts';
import { codeIn, counted } from '../../text/index.ts';
import { openSession } from '../session.ts';
import type { ToolContext } from './tool.ts';

/** A caller of the CLI has no session id, and a fix may have been found by a subagent. */
const RECENT_SESSIONS = 8;

/** Turns an agent's request into a proposal, for the service and the CLI alike. */
export function proposeForAgent(workspace: ToolContext, request: LessonRequest): Submitted {
  const isProofSeen = wasSeenToWork(workspace, request.fix ?? '');
  const list = routeRequest(routingFor(workspace, workspace.session?.agent), request, isProofSeen);
  const rivals = rivalsOf(workspace, list);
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

/** What the agent's lesson replaces: unloop's draft on its topic, made or not, and its own earlier wording. */
function rivalsOf(workspace: Workspace, { changes }: ChangeList): ProposalTopic[] {
  const lessons = changes.flatMap(
    ({ kind, after, file }) => (kind === 'lesson' && after && readLesson(after, file).lesson) || [],
  );
  const waiting = proposedLessons(workspace)
    .filter((other) => lessons.some((lesson) => isSameTopic(lesson, other)))
    .map(({ proposal }) => proposal)
    .filter(({ origin }) => ['agent', 'capture', 'scan'].includes(origin));
  const causes = lessons.flatMap(({ when }) => (when === 'always' ? [] : readCauses(when.errors.join('\n')).causes));
  const digest = openDigester(workspace.home);
  const unmade = causes.map(({ id }) => ({
    key: digestKey(workspace, draftKey(digest(id))),
    project: workspace.project.id,
  }));
  return [...waiting, ...unmade];
}

/** Whether unloop has lately seen a failure overcome with a command that this fix quotes. */
function wasSeenToWork(workspace: Workspace, fix: string): boolean {
  const digest = openDigester(workspace.home);
  const actions = codeIn(fix).map(
    (command) => signCall({ id: '', kind: 'shell', tool: 'Bash', command, cwd: workspace.project.root }, digest).action,
  );
  return recentWindows(workspace).some((attempts) =>
    attempts.some(
      (failed) =>
        failed.outcome === 'failed' && wayPast(attempts, failed).some(({ action }) => actions.includes(action)),
    ),
  );
}

function recentWindows({ home, now, config }: Workspace): Attempt[][] {
  const oldest = now - config.window.maxAgeMinutes * MINUTE;
  return listSessionFolders(home)
    .map(openSession)
    .map((session) => ({ session, at: statSync(session.file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.at - a.at)
    .slice(0, RECENT_SESSIONS)
    .map(({ session }) => session.read().window.attempts.filter(({ at }) => at >= oldest));
}

/** What an agent is told of its proposal. `howToApply` differs between the service and the CLI. */
export function proposalReply(
  workspace: Workspace,
  { outcome, id, displaced }: Submitted & Pick<Proposed, 'displaced'>,
  howToApply: string,
): string {
  if (outcome === 'settled') return 'This has been proposed and answered before, so the user is not asked again.';
  if (outcome === 'saved')
    return `Saved, since unloop saw the fix succeed. Tell the user that \`unloop undo ${id}\` takes it back.`;
  return [
    `${outcome === 'queued' ? 'Proposed' : 'Already waiting'} as ${id}. Nothing has been saved yet.`,
    describeProposal(workspace, findProposal(workspace, id)),
    ...(displaced ? [inboxFull(displaced)] : []),
    `Show this to the user. Only once they have said yes, ${howToApply}. Otherwise it waits in \`unloop pending\`.`,
  ].join('\n');
}

export function inboxFull(displaced: number): string {
  return `The inbox is full: ${counted(displaced, 'other proposal')} archived, in \`unloop pending --archived\`.`;
}
