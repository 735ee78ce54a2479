import { Seen } from '../../agents/index.ts';
import type { Digest } from '../../config/index.ts';
import { type Recovery, WAYS } from '../../detector/index.ts';
import { countOnDay, type DailyCounts } from './days.ts';
import { describeCall, describeFailure } from './excerpt.ts';
import type { ProjectSite } from './sites.ts';
import type { ScannedCall } from './thread.ts';

// Past each limit the rarest are forgotten.
const MAX_FAILURES = 2000;
const MAX_PROJECTS = 20;
const MAX_FIXES = 4;
const MAX_SESSION_IDS = 10;
const MAX_ID_LENGTH = 200;

/** A recovery by the ids of its calls. Their text is read again only when a lesson is drafted. */
export interface Example {
  file: string;
  session: string;
  failures: string[];
  fix: string[];
  proof: string;
}

export interface Fix {
  calls: string[];
  times: number;
  /** The latest. */
  example: Example;
  at: number;
}

/** One failure's story in one project. */
export interface Occurrence {
  site: ProjectSite;
  sessions: number;
  /** The last few. */
  sessionIds: string[];
  fixes: Map<string, Fix>;
}

/** One failure, however it was worded. */
export interface MetFailure {
  obstacle: Digest;
  error: string;
  command: string;
  /** Its wording or a recovery from it shows that it does not lie in the code under work. */
  isEnvironmental: boolean;
  sessions: number;
  firstAt: number;
  lastAt: number;
  repeatsByDay: DailyCounts;
  byProject: Map<string, Occurrence>;
}

export class FailureTally {
  #failures = new Map<Digest, MetFailure>();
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

  addFailure(obstacle: Digest, { entry, attempt }: ScannedCall, site: ProjectSite): void {
    const { session, at } = entry;
    if (!this.#met.add(`${obstacle}\n${session}`)) return;
    const failure = this.#failures.get(obstacle) ?? this.#begin(obstacle, at);
    if (!WAYS[attempt.clues?.obstacle?.kind ?? 'other'].isDoubtful) failure.isEnvironmental = true;
    if (++failure.sessions > 1) {
      // Files come in no sure order, and the earliest meeting is the one that is no repeat.
      countOnDay(failure.repeatsByDay, Math.max(at, failure.firstAt));
    }
    // Most failures are met once and never shown, so redacting waits for the second time.
    if (failure.sessions === 2)
      Object.assign(failure, { error: describeFailure(entry), command: describeCall(entry.call) });
    failure.firstAt = Math.min(at, failure.firstAt);
    failure.lastAt = Math.max(at, failure.lastAt);

    const { byProject } = failure;
    const occurrence: Occurrence = byProject.get(site.project.id) ?? {
      site,
      sessions: 0,
      sessionIds: [],
      fixes: new Map(),
    };
    occurrence.sessions++;
    if (session.length <= MAX_ID_LENGTH)
      occurrence.sessionIds = [...occurrence.sessionIds, session].slice(-MAX_SESSION_IDS);
    setWithin(byProject, site.project.id, occurrence, MAX_PROJECTS, ({ sessions }) => sessions);
  }

  addRecovery({ obstacle, fix, proof }: Recovery, steps: ScannedCall[], example: Example, site: ProjectSite): void {
    const failure = this.#failures.get(obstacle);
    if (failure) failure.isEnvironmental = true;
    const fixes = failure?.byProject.get(site.project.id)?.fixes;
    if (!fixes || [example.session, example.proof, ...example.failures, ...example.fix].some(isOverlong)) return;
    const key = fix.map(({ action }) => action).join();
    const known = fixes.get(key);
    if (known) known.times++;
    if (known && known.at > proof.at) return;
    const calls = known?.calls ?? steps.map(({ entry }) => describeCall(entry.call));
    setWithin(fixes, key, { calls, times: known?.times ?? 1, example, at: proof.at }, MAX_FIXES, ({ times }) => times);
  }

  #begin(obstacle: Digest, at: number): MetFailure {
    if (this.#failures.size >= 2 * MAX_FAILURES) {
      this.#failures = new Map(this.all.slice(0, MAX_FAILURES).map((failure) => [failure.obstacle, failure]));
    }
    const counts = { sessions: 0, firstAt: at, lastAt: at, repeatsByDay: new Map(), byProject: new Map() };
    const failure = { obstacle, error: '', command: '', isEnvironmental: false, ...counts };
    this.#failures.set(obstacle, failure);
    return failure;
  }
}

/** Where it was met most, first. */
export function occurrencesOf(failure: MetFailure): Occurrence[] {
  return [...failure.byProject.values()].sort((a, b) => b.sessions - a.sessions);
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

function byWeight(a: MetFailure, b: MetFailure): number {
  return Number(b.isEnvironmental) - Number(a.isEnvironmental) || b.sessions - a.sessions || b.lastAt - a.lastAt;
}

function isOverlong(id: string): boolean {
  return id.length > MAX_ID_LENGTH;
}

/** Makes room, when there is none, by dropping the oldest of the lightest. */
function setWithin<T>(map: Map<string, T>, key: string, value: T, limit: number, weight: (value: T) => number): void {
  if (!map.has(key) && map.size >= limit) {
    const [lightest] = [...map].reduce((least, other) => (weight(other[1]) < weight(least[1]) ? other : least));
    map.delete(lightest);
  }
  map.set(key, value);
}
