import type { Digest, Digester, Host } from '../config/index.ts';
import type { Call, FinishedCall, JobEnd, Result, Signature } from '../detector/index.ts';
import type { JsonObject } from '../text/index.ts';
import type { Registration } from './registration.ts';
import type { TranscriptFormat } from './transcript.ts';

/** `command` is what the agent calls the job, which may be only a description of it. */
export type ReportedJobEnd = JobEnd & { command?: string };

export type EventDetails =
  /** A subagent's start too. After `compact` the model has forgotten earlier notes. */
  | { type: 'start'; source: 'startup' | 'resume' | 'compact' }
  /** `isFromUser` is false for what the agent submits itself, such as a task notification. */
  | { type: 'prompt'; text: string; isFromUser: boolean; jobEnds?: ReportedJobEnd[] }
  | { type: 'before'; call: Call }
  | { type: 'after'; calls: FinishedCall[]; jobEnds?: ReportedJobEnd[] }
  | { type: 'stop' }
  | { type: 'end' };

/** A hook payload in agent-neutral form. */
export type HookEvent = EventDetails & {
  /** The agent's own name for the event. */
  name: string;
  session: string;
  subagent?: string;
  cwd: string;
  /** The file that holds this session's or subagent's calls. */
  transcript?: string;
};

export interface Answer {
  toModel?: string;
  toUser?: string;
  /** The reason for refusing the call; only on a `before` event. */
  refusal?: string;
  /** Shown to the user, who decides whether the call runs; only on a `before` event, where `canAsk` holds. */
  question?: string;
}

/** The end of a call that the agent never reported. */
export interface Settlement {
  id: Digest;
  result: Result;
  /** Inferred because no result came, so a late report overrules it. */
  isPresumed: boolean;
}

export interface HookContext {
  host: Host;
  /** The event's name from the command line, for agents whose payloads lack it. */
  eventName?: string;
}

export interface Agent {
  id: string;
  title: string;
  /**
   * Undefined for an event that is of no interest. Throws on a payload that it cannot read.
   * Import it on demand, so that no hook builds another agent's schemas.
   */
  readEvent(payload: JsonObject, context: HookContext): Promise<HookEvent | undefined> | HookEvent | undefined;
  /** The agent's reply to a non-empty answer, or undefined when it has no way to take it. */
  reply(answer: Answer, event: HookEvent, payload: JsonObject): JsonObject | undefined;
  /** Whether the model gets `toModel` on this event without being made to take another turn. */
  reachesModel(event: HookEvent): boolean;
  canRefuse: boolean;
  /** Whether a person is there to answer a `question`. */
  canAsk?(host: Host): boolean;
  /** Its hooks and its model can call unloop's service. */
  hasService?: boolean;
  /**
   * Its ids are made from a payload's time and content. They tell one event delivered twice from a real repeat, but a
   * call's `before` and `after` get different ones, and have to be paired by their action.
   */
  lacksCallIds?: boolean;
  /** What to print when there is nothing to say, for an agent that takes silence for a fault. */
  emptyReply?: JsonObject;
  /** Whether a payload meant for another agent's hook was really sent by this one. */
  recognises?(payload: JsonObject, context: HookContext): boolean;
  /** Turns the arguments of the service's hook tool back into a payload. */
  fromServiceArguments?(values: JsonObject): JsonObject;
  settle?(pending: readonly Signature[], event: HookEvent, digest: Digester): Settlement[];
  // Loaded on demand, to keep them off the hook path.
  registration(): Promise<Registration>;
  transcripts?(): Promise<TranscriptFormat>;
}
