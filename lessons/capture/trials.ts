import {
  type Adjustment,
  changeKey,
  type FinishedCall,
  type Meeting,
  Meetings,
  readRemedy,
} from '../../detector/index.ts';
import { fixKeywords, wordsOfCall } from '../recall/index.ts';

/** Failures that are watched at once. One that is this many back has long had its ending. */
const MAX_WATCHED = 100;

/** Drafts of the first release copy a command line whole, with whatever belonged to that day's task. */
const COPIED_LINE = /`([^`\n]+)` (?:in place of|before) the command that failed/;

/** Several lines of one failure may end apart, and then the later of these counts. */
const OUTCOMES = ['retried', 'tried', 'adapted', 'worked'] as const;
export type TrialOutcome = (typeof OUTCOMES)[number];

/** What became of one lesson's fix after one failure that its trigger matches. */
interface Trial<T> {
  lesson: T;
  /** The main change of a drafted fix. A fix in other words is known by its keywords. */
  lead?: Adjustment;
  keywords: string[][];
  /** The numbers of the first and the latest call that had those keywords. */
  followed?: { first: number; last: number };
  outcome?: TrialOutcome;
}

/** Follows one session or subagent, and tells for each meeting with a lesson's failure what came of its fix. */
export class Trials<T extends { fix: string }> {
  readonly #meetings: Meetings;
  readonly #onOutcome: (lesson: T, outcome: TrialOutcome) => void;
  /** By the number of the failed call. */
  readonly #watched = new Map<number, Trial<T>[]>();
  readonly #numbers = new WeakMap<FinishedCall, number>();
  #calls = 0;

  constructor(root: string, onOutcome: (lesson: T, outcome: TrialOutcome) => void) {
    this.#meetings = new Meetings(root);
    this.#onOutcome = onOutcome;
  }

  add(finished: FinishedCall, triggered: readonly T[]): void {
    const number = ++this.#calls;
    this.#numbers.set(finished, number);
    const words = this.#watched.size > 0 ? wordsOfCall(finished.call) : [];
    for (const trial of [...this.#watched.values()].flat()) {
      if (isFollowed(trial, words)) trial.followed = { first: trial.followed?.first ?? number, last: number };
    }
    const trials = triggered.map((lesson) => ({
      lesson,
      lead: readRemedy(lesson.fix)?.changes[0],
      keywords: fixKeywords(lesson.fix, finished.call),
    }));
    if (trials.length > 0) this.#watched.set(number, trials);
    for (const meeting of this.#meetings.add(finished)) this.#judge(meeting);
    this.#tellAllBut(MAX_WATCHED);
  }

  end(): void {
    for (const meeting of this.#meetings.rest()) this.#judge(meeting);
    this.#tellAllBut(0);
  }

  #judge(meeting: Meeting): void {
    const numbers = meeting.failures.map((failure) => this.#numbers.get(failure) ?? 0);
    const trials = numbers.flatMap((number) => this.#watched.get(number) ?? []);
    for (const trial of trials.filter((one) => one === trials.find(({ lesson }) => lesson === one.lesson))) {
      const outcomes = [trial.outcome, outcomeIn(meeting, trial, Math.max(...numbers))];
      trial.outcome = OUTCOMES.findLast((outcome) => outcomes.includes(outcome));
    }
  }

  #tellAllBut(kept: number): void {
    for (const [number, trials] of this.#watched) {
      if (this.#watched.size <= kept) return;
      this.#watched.delete(number);
      for (const { lesson, outcome } of trials) if (outcome) this.#onOutcome(lesson, outcome);
    }
  }
}

function outcomeIn(
  { ending, recovery, tried }: Meeting,
  trial: Trial<{ fix: string }>,
  lastFailure: number,
): TrialOutcome | undefined {
  const { lead, followed } = trial;
  const isLead = (change: Adjustment): boolean => lead !== undefined && changeKey(change) === changeKey(lead);
  const isInRemedy = lead
    ? recovery?.remedy.changes.some(isLead)
    : recovery?.fix.some(({ call }) => isFollowed(trial, wordsOfCall(call)));
  // Of the typed changes only a step is a call of its own, which keywords can show.
  const isFollowedLast = followed !== undefined && followed.last > lastFailure && (!lead || lead.kind === 'step');
  if (recovery && isInRemedy && !isRunAsWritten(trial.lesson.fix, recovery.fix)) return 'adapted';
  if (isInRemedy || (isFollowedLast && ending === 'retry')) return 'worked';
  const hasComeBack = lead ? tried.some(isLead) : followed !== undefined && followed.first <= lastFailure;
  // Beside an edit to the code, nothing shows what the fix did.
  const wasInVain = isFollowedLast && (ending === 'open' || (ending === 'remedy' && !lead));
  if (hasComeBack || wasInVain) return 'tried';
  return ending === 'retry' ? 'retried' : undefined;
}

function isFollowed({ keywords }: Trial<{ fix: string }>, words: readonly string[]): boolean {
  return keywords.some((set) => set.every((word) => words.includes(word)));
}

function isRunAsWritten(fix: string, calls: readonly FinishedCall[]): boolean {
  const [, command = ''] = COPIED_LINE.exec(fix) ?? [];
  const words = calls.flatMap(({ call }) => wordsOfCall(call));
  return wordsOfCall({ kind: 'shell', command }).every((word) => words.includes(word));
}
