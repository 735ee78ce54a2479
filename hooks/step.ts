import type { Agent, HookEvent } from '../agents/agent.ts';
import type { Digester } from '../config/digest.ts';
import type { Workspace } from '../config/workspace.ts';
import type { Attempt } from '../detector/attempt.ts';
import type { Call, Result } from '../detector/call.ts';
import type { Loop, Window } from '../detector/window.ts';
import type { Mutes } from './mutes.ts';

/** A call whose end this event was the first to tell. */
export interface Observed {
  attempt: Attempt;
  /** Absent when the agent never reported the end, and it was settled from a later event. */
  call?: Call;
  result: Result;
  loop?: Loop;
}

/** An event in its setting, before it is recorded. */
export interface Occasion extends Workspace {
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
export interface Moment extends Occasion {
  window: Window;
  observed: Observed[];
  /** Calls made in this session or subagent, however short the window. */
  callCount: number;
  /** On a `before` event in `block` mode: the failure that the call would repeat, if it may still be refused. */
  refusable?: Attempt;
}

export interface Note {
  /** What lies behind the note. `status` shows it, and `mute` can silence a rule or a lesson. */
  source: { kind: 'rule' | 'lesson' | 'review' | 'notice'; name: string };
  /** Why it was given. It is stored, so it holds counts and names and never a call's text. */
  why: string;
  /** The pipeline adds the `[unloop]` mark. */
  toModel?: string;
  /** One line. The pipeline adds the name `unloop`. */
  toUser?: string;
  /** Refuses the call with this reason. Heeded only when the moment is `refusable`. */
  refusal?: string;
  /** A few words for the one line of housekeeping that the user gets in a session. */
  housekeeping?: string;
}

/** A step that throws is logged and skipped; the others still run. */
export type Step = (moment: Moment) => Note[] | Promise<Note[]>;
