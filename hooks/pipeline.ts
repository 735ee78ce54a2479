import type { Agent, Answer, HookContext, HookEvent } from '../agents/agent.ts';
import { AGENTS } from '../agents/index.ts';
import { UserError } from '../config/errors.ts';
import { isDisabled, unloopHome } from '../config/host.ts';
import { isJsonObject, type JsonObject } from '../config/json.ts';
import type { Config } from '../config/schema.ts';
import { openWorkspace } from '../config/workspace.ts';
import { logError } from '../store/error-log.ts';
import { openDigester } from '../store/key.ts';
import { sessionFolder } from '../store/sessions.ts';
import { chooseNotes, composeAnswer } from './answer.ts';
import { type Mutes, openMutes } from './mutes.ts';
import { record } from './record.ts';
import type { Moment, Note, Occasion } from './step.ts';
import { STEPS } from './steps/index.ts';
import { isUneventful } from './uneventful.ts';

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
    // Some agents also run the hooks registered for another, with payloads and replies of their own.
    agent = AGENTS.find((other) => isJsonObject(payload) && other.recognises?.(payload, request)) ?? agent;
    return (isDisabled(host) ? undefined : await respond(agent, request)) ?? agent.emptyReply;
  } catch (error) {
    logError(unloopHome(host), `hook ${agent.id}`, error);
    return agent.emptyReply;
  }
}

async function respond(agent: Agent, request: HookRequest): Promise<JsonObject | undefined> {
  const { payload } = request;
  if (!isJsonObject(payload)) throw new UnreadablePayloadError();
  const event = await agent.readEvent(payload, request);
  if (!event) return undefined;
  request.onEvent?.(event, agent);
  const occasion = await occasionOf(event, agent, request);
  if (request.replyEarly && (await guarded(occasion, 'early reply', () => isUneventful(occasion)))) {
    request.replyEarly(agent.emptyReply);
    // What a parallel hook has left owing since is kept for the next event.
    occasion.reachesModel = false;
  }
  const moment = await record(occasion);
  if (!moment) return undefined;

  const notes = chooseNotes(moment, await runSteps(moment));
  if (notes.length === 0) return undefined;
  await guarded(moment, 'activity', async () => (await import('./activity.ts')).logNotes(moment, notes));
  const answer = composeAnswer(notes);
  request.onAnswer?.(answer);
  return agent.reply(answer, event, payload);
}

async function occasionOf(event: HookEvent, agent: Agent, request: HookRequest): Promise<Occasion> {
  const workspace = await openWorkspace(request.host, event.cwd, request.now);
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

async function runSteps(moment: Moment): Promise<Note[]> {
  const notes: Note[] = [];
  for (const [name, step] of Object.entries(STEPS)) {
    notes.push(...((await guarded(moment, name, () => step(moment))) ?? []));
  }
  return notes;
}

async function guarded<T>({ home }: Occasion, where: string, work: () => T | Promise<T>): Promise<T | undefined> {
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
