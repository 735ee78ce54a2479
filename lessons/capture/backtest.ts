import { statSync } from 'node:fs';
import type { CallEntry } from '../../agents/index.ts';
import { isExported } from '../../agents/index.ts';
import type { Adjustment } from '../../detector/index.ts';
import { changeKey, type FinishedCall, type Meeting, meetingsIn, outcomeOf, readRemedy } from '../../detector/index.ts';
import { counted } from '../../text/index.ts';
import type { Lesson } from '../file/index.ts';
import { failureOf, fixKeywords, matchLessons, wordsOfCall } from '../recall/index.ts';
import { readThreads } from './transcript-meetings.ts';

/** How a lesson would have fared in past sessions. */
export interface TrackRecord {
  /** Failed calls that its trigger matches, and the sessions that they are in. */
  failures: number;
  sessions: number;
  /** Calls that passed, and printed its error all the same. */
  successes: number;
  /** The times that its fix was tried on such a failure, and those of them that got past it. */
  tried: number;
  worked: number;
}

export type Testable = Pick<Lesson, 'when' | 'fix' | 'guard' | 'unless'>;

/** Tries lessons on the calls of past sessions, one session or subagent at a time. */
export class Backtest<T extends Testable> {
  readonly #tallies: Map<T, TrackRecord & { sessionIds: Set<string> }>;

  constructor(lessons: readonly T[]) {
    const empty = { failures: 0, sessions: 0, successes: 0, tried: 0, worked: 0 };
    this.#tallies = new Map(lessons.map((lesson) => [lesson, { ...empty, sessionIds: new Set() }]));
  }

  add(calls: readonly CallEntry[], root: string): void {
    const matched = new Map<T, CallEntry[]>();
    for (const entry of calls) {
      for (const lesson of matchLessons([...this.#tallies.keys()], failureOf(entry))) {
        if (this.#count(lesson, entry)) matched.set(lesson, [...(matched.get(lesson) ?? []), entry]);
      }
    }
    const meetings = matched.size > 0 ? meetingsIn(calls, root) : [];
    for (const [lesson, failures] of matched) {
      const tally = this.#tallies.get(lesson);
      for (const hasWorked of trialsOf(lesson, failures, meetings, calls)) {
        if (tally) Object.assign(tally, { tried: tally.tried + 1, worked: tally.worked + Number(hasWorked) });
      }
    }
  }

  recordOf(lesson: T): TrackRecord {
    const { sessionIds, ...record } = this.#tallies.get(lesson) ?? {
      sessionIds: new Set(),
      failures: 0,
      successes: 0,
      tried: 0,
      worked: 0,
    };
    return { ...record, sessions: sessionIds.size };
  }

  /** True for a failure. */
  #count(lesson: T, entry: CallEntry): boolean {
    const tally = this.#tallies.get(lesson);
    const outcome = outcomeOf(entry);
    if (!tally || lesson.when === 'always') return false;
    // A trigger with commands alone waits for a failure, whatever the output says, unless it is a guard's.
    if (outcome === 'passed' && (lesson.guard || lesson.when.errors.length > 0)) tally.successes++;
    if (outcome !== 'failed') return false;
    tally.failures++;
    tally.sessionIds.add(entry.session);
    return true;
  }
}

/** Why a lesson with this record is not to be trusted, if it is not. */
export function faultOfRecord({ successes, tried, worked }: TrackRecord): string | undefined {
  if (successes > 0) return `its trigger matches ${counted(successes, 'call')} that passed`;
  return worked * 2 < tried ? 'its fix mostly failed' : undefined;
}

export function describeRecord({ failures, sessions, successes, tried, worked }: TrackRecord): string {
  const matches = failures > 0 ? `${counted(failures, 'failure')} in ${counted(sessions, 'session')}` : 'no failure';
  const fix = tried > 0 ? `this fix worked ${counted(worked, 'time')} of ${tried}` : 'this fix was not tried';
  return `matches ${matches} and ${successes > 0 ? counted(successes, 'success', 'successes') : 'no success'}; ${fix}`;
}

/** For each time that the fix was tried on one of these failures, whether it worked. */
function trialsOf(
  { fix }: Testable,
  failures: CallEntry[],
  meetings: Meeting<CallEntry>[],
  calls: readonly CallEntry[],
): boolean[] {
  const [lead] = readRemedy(fix)?.changes ?? [];
  const isFix = (change: Adjustment): boolean => lead !== undefined && changeKey(change) === changeKey(lead);
  const trials = new Map<CallEntry, boolean>();
  for (const { failures: met, recovery, tried } of meetings) {
    const first = met.find((one) => failures.includes(one));
    if (!first) continue;
    const follows = followerOf(fix, first);
    const end = calls.indexOf(recovery?.proof ?? met.at(-1) ?? first);
    const hasWorked = lead ? recovery?.remedy.changes.some(isFix) : recovery?.fix.some(follows);
    const wasTried = lead ? tried.some(isFix) : calls.slice(calls.indexOf(first) + 1, end + 1).some(follows);
    // Several lines of one failure may have ended apart.
    if (hasWorked || (wasTried && !trials.has(first))) trials.set(first, hasWorked === true);
  }
  return [...trials.values()];
}

function followerOf(fix: string, failed: FinishedCall): (later: FinishedCall) => boolean {
  const cues = fixKeywords(fix, failed.call);
  return ({ call }) => {
    const words = wordsOfCall(call);
    return cues.some((cue) => cue.every((word) => words.includes(word)));
  };
}

/** Tries lessons on the ends of a project's transcripts, the newest first, until `bytes` have been read. */
export async function backtestOn<T extends Testable>(
  lessons: readonly T[],
  files: readonly string[],
  root: string,
  bytes: number,
): Promise<Backtest<T>> {
  const test = new Backtest(lessons);
  let left = bytes;
  for (const file of lessons.length > 0 ? files.toReversed() : []) {
    const size = isExported(file) ? bytes : (statSync(file, { throwIfNoEntry: false })?.size ?? 0);
    const tailBytes = Math.min(size, left, Math.ceil(bytes / 4));
    // An export is slow whatever its size, so two use up the allowance.
    left -= isExported(file) ? 2 * tailBytes : tailBytes;
    if (tailBytes > 0) for (const calls of await readThreads({ file, tailBytes }, () => true)) test.add(calls, root);
  }
  return test;
}
