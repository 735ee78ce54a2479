import type { Agent, HookEvent } from '../agents/index.ts';
import type { Digester, Workspace } from '../config/index.ts';
import type { Attempt, Observed, Window } from '../detector/index.ts';
import type { Mutes } from './mutes.ts';

/** They start every note to the model, and every line to the user. */
export const MODEL_MARK = '[unloop] ';
export const USER_MARK = 'unloop: ';

export type { Observed };

/** An event with its workspace, agent and session, before it is recorded. */
export interface EventContext extends Workspace {
  agent: Agent;
  event: HookEvent;
  digest: Digester;
  /** The state folder of this session or subagent. A step keeps its own document in it. */
  sessionFolder: string;
  /** The state folder of the session as a whole; the same as `sessionFolder` outside a subagent. */
  rootSessionFolder: string;
  /** Whether a note to the model can be delivered on this event. If not, a step should keep it for a later one. */
  reachesModel: boolean;
  mutes(): Mutes;
}

/** What each step is given: the event, already recorded. */
export interface RecordedEvent extends EventContext {
  window: Window;
  /** The finished calls that no earlier event has reported. */
  observed: Observed[];
  /** Calls made in this session or subagent, however short the window. */
  callCount: number;
  /** On a `before` event in `block` mode: the failure that the call would repeat, if it may be refused or asked about. */
  refusable?: Attempt;
}

export interface Note {
  /** What lies behind the note. `status` shows it, and `mute` can silence a rule or a lesson. */
  source: { kind: 'rule' | 'lesson' | 'guard' | 'hint' | 'review' | 'notice'; name: string };
  /** The count in `status` that it adds to; by default, that of its source's kind. */
  countAs?: string;
  /** Why it was given. It is stored, so it holds counts and names and never a call's text. */
  why: string;
  /** The pipeline adds the `[unloop]` mark. */
  toModel?: string;
  /** One line. The pipeline adds the name `unloop`. */
  toUser?: string;
  /** Refuses the call with this reason. Heeded only from a guard, or when the event is `refusable`. */
  refusal?: string;
  /** Has the agent ask its user whether the call may run. It takes the place of a refusal when those are used up. */
  question?: string;
  /** A few words for the one line of housekeeping that the user gets in a session. */
  housekeeping?: string;
}

/** What is known of a tool call's event before it is recorded. */
export interface CallPreview extends EventContext {
  /** A call has failed, or its line would have hidden a failure. */
  mayHaveFailed: boolean;
  /** A call has changed something. */
  isChange: boolean;
  /** A call is about to run, in `block` mode. */
  mayBeRefused: boolean;
}

export interface Step {
  /**
   * Whether `run` can return a note on this event. When no step can, the service answers the agent before it records
   * the call. Other events, such as a prompt or a session's start, are always waited for.
   */
  maySpeakOnCall(preview: CallPreview): boolean;
  /** A step that throws is logged and skipped; the others still run. */
  run(recorded: RecordedEvent): Note[] | Promise<Note[]>;
}
