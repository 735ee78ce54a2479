import { statSync } from 'node:fs';
import type { CallEntry } from '../../agents/index.ts';
import { isExported } from '../../agents/index.ts';
import { outcomeOf } from '../../detector/index.ts';
import { counted } from '../../text/index.ts';
import type { Lesson } from '../file/index.ts';
import { failureOf, matchLessons } from '../recall/index.ts';
import { readThreads } from './transcript-meetings.ts';
import { type TrialOutcome, Trials } from './trials.ts';

const RECORD_OPENING = "In this project's sessions it ";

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
  /** The times that its command got past it only with other arguments. They are not among those tried. */
  adapted: number;
  /** The times that such a failure went with nothing changed. */
  retried: number;
}

export type Testable = Pick<Lesson, 'when' | 'fix' | 'guard' | 'unless'>;

/** One session or subagent of a backtest, which is given its calls in their order. */
export interface TestedThread {
  /** A call that a resumed session copied from its past is not counted again. */
  add(entry: CallEntry, isCopy?: boolean): void;
  end(): void;
}

type Tally = Omit<TrackRecord, 'sessions'> & { sessionIds: Set<string> };

/** Tries lessons on the calls of past sessions. */
export class Backtest<T extends Testable> {
  readonly #lessons: readonly T[];
  readonly #tallies = new Map<T, Tally>();

  constructor(lessons: readonly T[]) {
    this.#lessons = lessons;
  }

  /** All the calls of one session or subagent. */
  add(calls: readonly CallEntry[], root: string): void {
    if (!calls.some((entry) => matchLessons(this.#lessons, failureOf(entry)).length > 0)) return;
    const thread = this.follow(root);
    for (const entry of calls) thread.add(entry);
    thread.end();
  }

  follow(root: string): TestedThread {
    const trials = new Trials<T>(root, (lesson, outcome) => this.#countTrial(lesson, outcome));
    return {
      add: (entry, isCopy) => trials.add(entry, isCopy ? [] : this.#countCall(entry)),
      end: () => trials.end(),
    };
  }

  recordOf(lesson: T): TrackRecord {
    const { sessionIds, failures, ...counts } = this.#tallyOf(lesson);
    return { failures, sessions: sessionIds.size, ...counts };
  }

  /** Returns the lessons that a failed call triggers. */
  #countCall(entry: CallEntry): T[] {
    const matched = matchLessons(this.#lessons, failureOf(entry));
    const outcome = matched.length > 0 ? outcomeOf(entry) : undefined;
    for (const lesson of matched) {
      const { guard, when } = lesson;
      const tally = this.#tallyOf(lesson);
      // A trigger with commands alone waits for a failure, whatever the output says, unless it is a guard's.
      if (outcome === 'passed' && (guard || (when !== 'always' && when.errors.length > 0))) tally.successes++;
      if (outcome !== 'failed') continue;
      tally.failures++;
      tally.sessionIds.add(entry.session);
    }
    return outcome === 'failed' ? matched : [];
  }

  #countTrial(lesson: T, outcome: TrialOutcome): void {
    const tally = this.#tallyOf(lesson);
    tally[outcome]++;
    if (outcome === 'worked') tally.tried++;
  }

  #tallyOf(lesson: T): Tally {
    const empty = { failures: 0, successes: 0, tried: 0, worked: 0, adapted: 0, retried: 0 };
    const tally = this.#tallies.get(lesson) ?? { ...empty, sessionIds: new Set() };
    this.#tallies.set(lesson, tally);
    return tally;
  }
}

/** Why a lesson with this record is not to be trusted, if it is not. */
export function faultOfRecord({ successes, tried, worked, adapted, retried }: TrackRecord): string | undefined {
  if (successes > 0) return `its trigger matches ${counted(successes, 'call')} that passed`;
  if (worked * 2 < tried) return 'its fix mostly failed';
  if (adapted > 0 && adapted >= worked)
    return `its fix is one task's command, which had to be changed ${counted(adapted, 'time')}`;
  return retried > worked ? `its failure went on a plain retry ${counted(retried, 'time')}` : undefined;
}

export function describeRecord({ failures, sessions, successes, tried, worked }: TrackRecord): string {
  const matches = failures > 0 ? `${counted(failures, 'failure')} in ${counted(sessions, 'session')}` : 'no failure';
  const fix = tried > 0 ? `this fix worked ${counted(worked, 'time')} of ${tried}` : 'this fix was not tried';
  return `matches ${matches} and ${successes > 0 ? counted(successes, 'success', 'successes') : 'no success'}; ${fix}`;
}

/** A lesson's Evidence with this record, in the place of an earlier one. */
export function withRecord(evidence: string, record: TrackRecord): string {
  const others = evidence.split('\n\n').filter((paragraph) => paragraph && !paragraph.startsWith(RECORD_OPENING));
  return [...others, `${RECORD_OPENING}${describeRecord(record)}.`].join('\n\n');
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
