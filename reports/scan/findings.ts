import { type CallEntry, callKey, nothingSkipped, Seen } from '../../agents/index.ts';
import type { Project } from '../../config/index.ts';
import { findRecoveries, obstacleOf } from '../../detector/index.ts';
import { type Example, FailureTally } from './failures.ts';
import { LoopTally } from './loops.ts';
import type { ScannedCall, Thread } from './thread.ts';

const MAX_PROJECTS = 500;

export interface FindingOptions {
  withTimelines?: boolean;
  /** Told of every recovery, recurring or not. They are not kept: their number has no bound. */
  onRecovery?: (recovery: Example) => void;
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
  readonly #calls = new Seen();
  readonly #sessions = new Seen();
  readonly #onRecovery: FindingOptions['onRecovery'];

  constructor({ withTimelines = false, onRecovery }: FindingOptions) {
    this.loops = new LoopTally(withTimelines);
    this.#onRecovery = onRecovery;
  }

  /** A copied call is not counted, but the detector sees it: what follows may continue its loop or fix its failure. */
  add(entry: CallEntry, thread: Thread, file: string): void {
    const isCopy = !this.#calls.add(callKey(entry));
    const { step, loop } = thread.add(entry) ?? {};
    if (!step) return;
    if (loop) this.loops.add(loop, thread, isCopy);
    if (isCopy) {
      this.skipped.repeatedCalls++;
      return;
    }
    this.#count(entry, thread);
    const obstacle = obstacleOf(step.attempt);
    if (obstacle) this.failures.addFailure(obstacle, step, thread.site);
    this.#addRecoveries(entry, thread, file);
  }

  #count({ session, at }: CallEntry, { site }: Thread): void {
    this.calls++;
    if (site.isPresent && this.projects.size < MAX_PROJECTS) this.projects.set(site.project.id, site.project);
    if (this.#sessions.add(session)) this.sessions++;
    if (at > 0) this.firstAt = Math.min(this.firstAt || at, at);
    this.lastAt = Math.max(this.lastAt, at);
  }

  #addRecoveries({ session, call }: CallEntry, thread: Thread, file: string): void {
    for (const recovery of findRecoveries(thread.attempts)) {
      const fix = thread.stepsOf(recovery.fix);
      const failures = thread.stepsOf(recovery.failures);
      if (fix.length === 0 || failures.length === 0) continue;
      const example = { file, session, failures: failures.map(idOf), fix: fix.map(idOf), proof: call.id };
      this.#onRecovery?.(example);
      this.failures.addRecovery(recovery, fix, example, thread.site);
    }
  }
}

function idOf({ entry }: ScannedCall): string {
  return entry.call.id;
}
