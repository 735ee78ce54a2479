import { type CallEntry, callKey, nothingSkipped, Seen } from '../../agents/index.ts';
import type { Digester, Project } from '../../config/index.ts';
import { slimmed } from '../../lessons/capture/index.ts';
import { FailureTally } from './failures.ts';
import { LoopTally } from './loops.ts';
import { type Example, MeetingTally } from './meetings.ts';
import type { Thread } from './thread.ts';

const MAX_PROJECTS = 500;

export interface FindingOptions {
  withTimelines?: boolean;
  /** Told of every recovery, recurring or not. They are not kept: their number has no bound. */
  onRecovery?: (recovery: Example) => void;
  /** Told of every call that is not ignored. */
  onCall?: (entry: CallEntry, thread: Thread, isCopy: boolean) => void;
  /** With this install's key, evidence is gathered for each project. */
  digest?: Digester;
}

/** All that a scan keeps. Its size is bounded, whatever was read. */
export class Findings {
  /** Files read, by agent. */
  readonly transcripts = new Map<string, number>();
  /** Those still on this machine, by id. */
  readonly projects = new Map<string, Project>();
  sessions = 0;
  calls = 0;
  /** Of the first and the last call; 0 when none has a time. */
  firstAt = 0;
  lastAt = 0;
  readonly skipped = { ...nothingSkipped(), otherFiles: 0, unreadableFiles: 0 };
  readonly loops: LoopTally;
  readonly failures = new FailureTally();
  readonly meetings: MeetingTally;
  readonly #onCall: FindingOptions['onCall'];
  readonly #calls = new Seen();
  readonly #sessions = new Seen();

  constructor({ withTimelines = false, onCall, ...options }: FindingOptions) {
    this.#onCall = onCall;
    this.loops = new LoopTally(withTimelines);
    this.meetings = new MeetingTally(this.failures, options);
  }

  /** A copied call is not counted, but the detector sees it: what follows may continue its loop or fix its failure. */
  add(entry: CallEntry, thread: Thread, file: string): void {
    const isCopy = !this.#calls.add(callKey(entry));
    // Taken first, since the thread drops the outputs that it has no use for.
    const slim = slimmed(entry);
    const { step, loop } = thread.add(entry) ?? {};
    if (!step) return;
    if (loop) this.loops.add(loop, thread, isCopy);
    this.meetings.add(slim, thread, { file, isCopy });
    this.#onCall?.(slim, thread, isCopy);
    if (isCopy) {
      this.skipped.repeatedCalls++;
      return;
    }
    this.#count(entry, thread);
  }

  #count({ session, at }: CallEntry, { site }: Thread): void {
    this.calls++;
    if (site.isPresent && this.projects.size < MAX_PROJECTS) this.projects.set(site.project.id, site.project);
    if (this.#sessions.add(session)) this.sessions++;
    if (at > 0) this.firstAt = Math.min(this.firstAt || at, at);
    this.lastAt = Math.max(this.lastAt, at);
  }
}
