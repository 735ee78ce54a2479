import { type Agent, type Answer, type HookContext, type HookEvent, hurryExports, senderOf } from '../agents/index.ts';
import { type Config, isDisabled, openWorkspace, UserError, unloopHome } from '../config/index.ts';
import { logError, openDigester, sessionFolder } from '../store/index.ts';
import { isJsonObject, type JsonObject } from '../text/index.ts';
import { logNotes } from './activity.ts';
import { chooseNotes, composeAnswer } from './answer.ts';
import { isUneventful } from './early-reply.ts';
import { type Mutes, openMutes } from './mutes.ts';
import { record } from './record.ts';
import type { EventContext, Note, RecordedEvent } from './step.ts';
import { STEPS } from './steps/index.ts';

export interface HookRequest extends HookContext {
  agent: Agent;
  payload: unknown;
  now?: number;
  /** Lets a replay turn off what would act outside its throwaway state. */
  adjustConfig?(config: Config): Config;
  onEvent?(event: HookEvent, agent: Agent): void;
  onAnswer?(answer: Answer): void;
  /** Called before an uneventful call is recorded, so that a process that lives on need not keep its agent waiting. */
  replyEarly?(reply: JsonObject | undefined): void;
}

/** From an agent's payload to its reply, for every transport. Never throws: a fault is logged, and the agent goes on. */
export async function handleHook(request: HookRequest): Promise<JsonObject | undefined> {
  const { payload, host } = request;
  let { agent } = request;
  try {
    agent = senderOf(agent, payload, request);
    return (isDisabled(host) ? undefined : await respond(agent, request)) ?? agent.emptyReply;
  } catch (error) {
    logError(unloopHome(host), `hook ${agent.id}`, error);
    return agent.emptyReply;
  }
}

async function respond(agent: Agent, request: HookRequest): Promise<JsonObject | undefined> {
  const { payload } = request;
  if (!isJsonObject(payload)) throw new UnreadablePayloadError();
  hurryExports();
  const event = await agent.readEvent(payload, request);
  if (!event) return undefined;
  request.onEvent?.(event, agent);
  const context = await contextOf(event, agent, request);
  if (request.replyEarly && (await guarded(context, 'early reply', () => isUneventful(context)))) {
    request.replyEarly(agent.emptyReply);
    // The reply has gone, so a note that a parallel hook has queued since then waits for the next event.
    context.reachesModel = false;
  }
  const recorded = await record(context);
  if (!recorded) return undefined;

  const notes = chooseNotes(recorded, await runSteps(recorded));
  if (notes.length === 0) return undefined;
  await guarded(recorded, 'activity', () => logNotes(recorded, notes));
  const answer = composeAnswer(notes);
  request.onAnswer?.(answer);
  return agent.reply(answer, event, payload);
}

async function contextOf(event: HookEvent, agent: Agent, request: HookRequest): Promise<EventContext> {
  const workspace = await openWorkspace(request.host, event.cwd, request.now);
  if (!workspace.project.isRecorded || (event.type === 'start' && !event.subagent)) {
    workspace.project = (await import('./follow.ts')).followProject(workspace);
  }
  const digest = openDigester(workspace.home);
  const folder = sessionFolder(workspace.home, digest, event.session, event.subagent);
  let mutes: Mutes | undefined;
  return {
    ...workspace,
    config: request.adjustConfig?.(workspace.config) ?? workspace.config,
    agent,
    event,
    digest,
    sessionFolder: folder,
    rootSessionFolder: event.subagent ? sessionFolder(workspace.home, digest, event.session) : folder,
    reachesModel: agent.reachesModel(event),
    mutes: () => (mutes ??= openMutes(workspace).read()),
  };
}

async function runSteps(recorded: RecordedEvent): Promise<Note[]> {
  const notes: Note[] = [];
  for (const [name, step] of Object.entries(STEPS)) {
    notes.push(...((await guarded(recorded, name, () => step.run(recorded))) ?? []));
  }
  return notes;
}

async function guarded<T>({ home }: EventContext, where: string, work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    logError(home, where, error);
    return undefined;
  }
}

class UnreadablePayloadError extends UserError {
  override name = 'UnreadablePayloadError';
}
