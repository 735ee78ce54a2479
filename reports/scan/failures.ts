import { type CallEntry, Seen } from '../../agents/index.ts';
import { MINUTE } from '../../config/index.ts';
import { changeKey, describeRemedy, type Meeting, type Recovery, type Remedy, WEIGHTS } from '../../detector/index.ts';
import { withoutSecrets } from '../../lessons/capture/index.ts';
import { type FailedCall, failureOf } from '../../lessons/recall/index.ts';
import { detached, headAndTail } from '../../text/index.ts';
import { countOnDay, type DailyCounts } from './days.ts';
import { describeCall, describeFailure } from './excerpt.ts';
import type { ProjectSite } from './sites.ts';

// Past each limit the rarest are forgotten.
const MAX_FAILURES = 2000;
const MAX_PROJECTS = 20;
const MAX_FIXES = 4;
const MAX_SAMPLE_LENGTH = 4000;
/** A longer gap between two calls is mostly the user's absence. */
const MAX_GAP = 5 * MINUTE;
/** Well-known failures that are mostly a slip or bad luck. */
const PASSING_KINDS: readonly string[] = ['path', 'timeout', 'offline'];

export interface Fix {
  /** The latest, as are the calls. */
  remedy: Remedy;
  calls: string[];
  times: number;
  at: number;
}

/** One failure's story in one project. */
export interface Occurrence {
  site: ProjectSite;
  sessions: number;
  fixes: Map<string, Fix>;
  /** What would answer it there today. `findCoverage` sets it. */
  coveredBy?: { kind: 'lesson' | 'hint'; name: string };
}

/** One failure, however it was worded. */
export interface MetFailure {
  /** The id of its likeliest line. */
  cause: string;
  error: string;
  command: string;
  /** Its wording or a recovery from it shows that it does not lie in the code under work. */
  isEnvironmental: boolean;
  sessions: number;
  failedCalls: number;
  /** In each session, from its first failure to the call that got past it, or else to its last failure. */
  milliseconds: number;
  /** For trying lessons on. It is not redacted, and is never shown. */
  sample?: FailedCall;
  firstAt: number;
  lastAt: number;
  repeatsByDay: DailyCounts;
  byProject: Map<string, Occurrence>;
}

export class FailureTally {
  #failures = new Map<string, MetFailure>();
  readonly #met = new Seen();

  /** Those of the environment first, then the most often met. */
  get all(): MetFailure[] {
    return [...this.#failures.values()].sort(byWeight);
  }

  get recurring(): MetFailure[] {
    return this.all.filter(({ sessions, isEnvironmental }) => sessions > 1 && isEnvironmental);
  }

  /** For each day, the sessions that met a failure which an earlier session had met. */
  get repeatsByDay(): DailyCounts {
    const total: DailyCounts = new Map();
    for (const [day, count] of this.recurring.flatMap(({ repeatsByDay }) => [...repeatsByDay])) {
      total.set(day, (total.get(day) ?? 0) + count);
    }
    return total;
  }

  add({ causes: [cause], failures, recovery }: Meeting<CallEntry>, site: ProjectSite, isResumed: boolean): void {
    const [first] = failures;
    if (!first) return;
    const failure = this.#failures.get(cause.id) ?? this.#begin(cause.id, first.at);
    const isKnown = cause.weight === WEIGHTS.known && !PASSING_KINDS.includes(cause.kind);
    if (isKnown || recovery?.isSure) failure.isEnvironmental = true;
    if (!isResumed && this.#met.add(`${cause.id}\n${first.session}`)) this.#addSession(failure, first, site);
    // A resumed session's calls were counted where they were made.
    if (!isResumed) {
      failure.failedCalls += failures.length;
      failure.milliseconds += timeSpent(first, [...failures, ...(recovery?.isSure ? [recovery.proof] : [])]);
    }
    const fixes = failure.byProject.get(site.project.id)?.fixes;
    if (fixes && recovery?.isSure && recovery.remedy.changes.length > 0) addFix(fixes, recovery);
  }

  #addSession(failure: MetFailure, entry: CallEntry, site: ProjectSite): void {
    const { at } = entry;
    if (++failure.sessions > 1) {
      // Files come in no sure order, and the earliest meeting is the one that is no repeat.
      countOnDay(failure.repeatsByDay, Math.max(at, failure.firstAt));
    }
    // Most failures are met once and never shown, so redacting waits for the second time.
    if (failure.sessions === 2)
      Object.assign(failure, {
        error: describeFailure(entry),
        command: describeCall(entry.call),
        sample: sampleOf(entry),
      });
    failure.firstAt = Math.min(at, failure.firstAt);
    failure.lastAt = Math.max(at, failure.lastAt);

    const { byProject } = failure;
    const occurrence: Occurrence = byProject.get(site.project.id) ?? {
      site,
      sessions: 0,
      fixes: new Map(),
    };
    occurrence.sessions++;
    setWithin(byProject, site.project.id, occurrence, MAX_PROJECTS, ({ sessions }) => sessions);
  }

  #begin(cause: string, at: number): MetFailure {
    if (this.#failures.size >= 2 * MAX_FAILURES) {
      this.#failures = new Map(this.all.slice(0, MAX_FAILURES).map((failure) => [failure.cause, failure]));
    }
    const counts = {
      sessions: 0,
      failedCalls: 0,
      milliseconds: 0,
      firstAt: at,
      lastAt: at,
      repeatsByDay: new Map(),
      byProject: new Map(),
    };
    const failure = { cause: detached(cause), error: '', command: '', isEnvironmental: false, ...counts };
    this.#failures.set(failure.cause, failure);
    return failure;
  }
}

/** Where it was met most, first. */
export function occurrencesOf(failure: MetFailure): Occurrence[] {
  return [...failure.byProject.values()].sort((a, b) => b.sessions - a.sessions);
}

/** The usual fix in the words that a lesson would use, redacted. */
export function describeFix(occurrences: readonly Occurrence[], code: (text: string) => string): string | undefined {
  const fix = usualFix(occurrences);
  return fix && describeRemedy(withoutSecrets(fix.remedy), code);
}

/** The fix seen most often, and of those the latest. */
export function usualFix(occurrences: readonly Occurrence[]): Fix | undefined {
  const merged = new Map<string, Fix>();
  for (const [key, fix] of occurrences.flatMap(({ fixes }) => [...fixes])) {
    const other = merged.get(key);
    merged.set(key, { ...(other && other.at > fix.at ? other : fix), times: fix.times + (other?.times ?? 0) });
  }
  return [...merged.values()].sort((a, b) => b.times - a.times || b.at - a.at)[0];
}

function timeSpent({ startedAt, at }: CallEntry, calls: readonly CallEntry[]): number {
  const gaps = calls.map((call, index) => call.at - (calls[index - 1]?.at ?? (startedAt || at)));
  return gaps.reduce((sum, gap) => sum + Math.min(Math.max(gap, 0), MAX_GAP), 0);
}

function sampleOf(entry: CallEntry): FailedCall {
  const { command, output } = failureOf(entry);
  const cut = (text: string): string => detached(headAndTail(text, MAX_SAMPLE_LENGTH));
  return { command: command && cut(command), output: cut(output) };
}

function byWeight(a: MetFailure, b: MetFailure): number {
  return Number(b.isEnvironmental) - Number(a.isEnvironmental) || b.sessions - a.sessions || b.lastAt - a.lastAt;
}

/** Recoveries whose main change is the same are one fix. */
function addFix(fixes: Map<string, Fix>, { remedy, fix, proof: { at } }: Recovery<CallEntry>): void {
  const key = detached(remedy.changes.map(changeKey)[0] ?? '');
  const known = fixes.get(key);
  if (known) known.times++;
  if (known && known.at > at) return;
  const calls = known?.calls ?? fix.map(({ call }) => describeCall(call));
  setWithin(
    fixes,
    key,
    { remedy: structuredClone(remedy), calls, times: known?.times ?? 1, at },
    MAX_FIXES,
    ({ times }) => times,
  );
}

/** Makes room, when there is none, by dropping the oldest of the lightest. */
function setWithin<T>(map: Map<string, T>, key: string, value: T, limit: number, weight: (value: T) => number): void {
  if (!map.has(key) && map.size >= limit) {
    const [lightest] = [...map].reduce((least, other) => (weight(other[1]) < weight(least[1]) ? other : least));
    map.delete(lightest);
  }
  map.set(key, value);
}
