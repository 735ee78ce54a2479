import type { Project } from '../../config/index.ts';
import type { Attempt, Loop } from '../../detector/index.ts';
import { countOnDay, type DailyCounts } from './days.ts';
import { describeCall, describeFailure, excerpt } from './excerpt.ts';
import type { ScannedCall, Thread } from './thread.ts';

const MAX_LISTED = 100;
const MAX_TIMELINE_CALLS = 60;

export interface TimelineCall {
  at: number;
  action: string;
  outcome: Attempt['outcome'];
  isEdit: boolean;
  error: string;
}

/** A loop runs from its first attempt to its last, and takes in the calls between. */
export interface FoundLoop {
  rule: Loop['rule'];
  session: string;
  project: Project;
  action: string;
  at: number;
  calls: number;
  milliseconds: number;
  /** Its first calls; empty unless asked for. */
  timeline: TimelineCall[];
}

export class LoopTally {
  count = 0;
  calls = 0;
  milliseconds = 0;
  readonly byRule = new Map<Loop['rule'], number>();
  readonly byDay: DailyCounts = new Map();
  #listed = new Set<FoundLoop>();
  readonly #loopOf = new WeakMap<ScannedCall, FoundLoop>();
  readonly #counted = new WeakSet<ScannedCall>();
  /** The number of each loop's last step. */
  readonly #reached = new WeakMap<FoundLoop, number>();
  readonly #withTimelines: boolean;

  constructor(withTimelines: boolean) {
    this.#withTimelines = withTimelines;
  }

  /** Those with the most calls, the longest first. */
  get longest(): FoundLoop[] {
    return [...this.#listed].sort((a, b) => b.calls - a.calls || b.at - a.at).slice(0, MAX_LISTED);
  }

  /** `isCopy`: the call was counted in another file, and only tells which loop the next ones continue. */
  add(loop: Loop, thread: Thread, isCopy: boolean): void {
    const attempts = thread.stepsOf(loop.attempts);
    const [first, last] = [attempts[0], attempts.at(-1)];
    if (!first || !last) return;
    // Two rules may see one stretch of calls, which is one loop.
    const continued = attempts.map((step) => this.#loopOf.get(step)).find(Boolean);
    const found = continued ?? this.#begin(loop, first, last, thread, isCopy);
    for (const step of attempts) this.#loopOf.set(step, found);
    const reached = this.#reached.get(found) ?? first.number - 1;
    this.#reached.set(found, last.number);
    for (const step of thread.stepsAfter(reached)) this.#extend(found, step, isCopy);
    if (this.#listed.size > 2 * MAX_LISTED) this.#listed = new Set(this.longest);
  }

  #begin({ rule }: Loop, first: ScannedCall, last: ScannedCall, { site }: Thread, isCopy: boolean): FoundLoop {
    const { at, session } = first.entry;
    if (!isCopy) {
      this.count++;
      this.byRule.set(rule, (this.byRule.get(rule) ?? 0) + 1);
      countOnDay(this.byDay, at);
    }
    const names = { session: excerpt(session), project: site.project, action: describeCall(last.entry.call) };
    return { rule, ...names, at, calls: 0, milliseconds: 0, timeline: [] };
  }

  #extend(found: FoundLoop, step: ScannedCall, isCopy: boolean): void {
    const isNew = !this.#counted.has(step);
    this.#counted.add(step);
    if (isCopy) return;
    found.calls++;
    found.milliseconds += step.milliseconds;
    this.#listed.add(found);
    if (this.#withTimelines && found.timeline.length < MAX_TIMELINE_CALLS) found.timeline.push(timelineCall(step));
    if (!isNew) return;
    this.calls++;
    this.milliseconds += step.milliseconds;
  }
}

function timelineCall({ entry, attempt: { outcome, kind } }: ScannedCall): TimelineCall {
  const error = outcome === 'failed' ? describeFailure(entry) : '';
  return { at: entry.at, action: describeCall(entry.call), outcome, isEdit: kind === 'edit', error };
}
