import { posix } from 'node:path';
import { headAndTail } from '../../text/index.ts';
import type { FinishedCall } from '../call.ts';
import { type Cause, WEIGHTS } from '../failure/causes.ts';
import { resolvePath } from '../resolve-path.ts';
import { editsCode, isEnvironmentFile } from './code-edits.ts';
import { type Ending, endingOf, type Recovery } from './ending.ts';
import { type Adjustment, changeKey, withoutReplaced } from './remedy.ts';
import { type Run, readRun } from './run.ts';
import type { Between } from './steps.ts';
import { suspectsOf } from './suspects.ts';
import { type Open, trialAt } from './trial.ts';

/** `edit`: it went after an edit to the code. `retry`: with nothing changed. `noise`: a success printed it too. */
export const ENDINGS = ['remedy', 'edit', 'retry', 'noise', 'open'] as const;

/** One session's meeting with an obstacle, from its first failure to how it ended. It holds raw text. */
export interface Meeting<T extends FinishedCall = FinishedCall> {
  /** The lines that came and went together, the likeliest first. */
  causes: [Cause, ...Cause[]];
  /** Oldest first. */
  failures: T[];
  /** The task of the command that failed, such as `jest`. */
  task: string;
  ending: (typeof ENDINGS)[number];
  /** The changes after which the same failure came back. */
  tried: Adjustment[];
  /** The latest calls that made them, each followed by the failure that came back. */
  triedIn: T[];
  recovery?: Recovery<T>;
}

interface Watched extends Open {
  tried: Adjustment[];
  triedIn: FinishedCall[];
  /** A recovery that waits for the session to keep its change or to go another way. */
  turn?: Recovery;
}

const MAX_TRIED_CALLS = 6;
const MAX_OPEN = 24;
const MAX_FAILURES = 12;
const MAX_BETWEEN = 80;
const MAX_TRIES = 12;
const MAX_WORK_FILES = 200;
const MAX_SUCCESSES = 12;
const SUCCESS_LENGTH = 8192;

/** Follows one session or subagent, call by call, and tells each meeting with an obstacle as it ends. */
export class Meetings<T extends FinishedCall = FinishedCall> {
  #open: Watched[] = [];
  /** The latest outputs of commands that passed. What they print is no cause. */
  #successes: string[] = [];
  /** The names of the files under work. */
  readonly #files = new Set<string>();
  readonly #root: string;

  constructor(root: string) {
    this.#root = resolvePath(root);
  }

  add(finished: T): Meeting<T>[] {
    const { call, result } = finished;
    if (call.kind === 'edit' && (result.status === 'ok' || result.status === 'unknown')) {
      const paths = call.edits.map(({ path }) => resolvePath(call.cwd, path));
      const settings = paths.filter(isEnvironmentFile).map((path) => posix.relative(this.#root, path));
      this.#noteFiles(paths);
      this.#noteBetween({ finished, settings, editsCode: settings.length < paths.length });
    }
    if (call.kind !== 'shell') {
      this.#count();
      return [];
    }
    const run = readRun(finished, this.#files);
    run.causes = run.causes.filter(
      ({ weight, phrase }) => weight === WEIGHTS.known || !this.#successes.some((output) => output.includes(phrase)),
    );
    const ended = this.#advance(run);
    this.#count(run);
    const edits = run.commands.filter(({ source }) => editsCode(source));
    this.#noteFiles(edits.flatMap(({ source }) => source.writes));
    if (isActive(run)) this.#noteBetween({ finished, run, settings: [], editsCode: edits.length > 0 });
    if (run.outcome === 'failed') ended.push(...this.#begin(run));
    if (run.outcome === 'passed' && isActive(run))
      this.#successes = [...this.#successes, headAndTail(result.output, SUCCESS_LENGTH)].slice(-MAX_SUCCESSES);
    return ended as Meeting<T>[];
  }

  /** The meetings that have not ended. */
  rest(): Meeting<T>[] {
    return this.#open.map((open) => toMeeting(open, 'open')) as Meeting<T>[];
  }

  #count(run?: Run): void {
    for (const open of this.#open) if (open.failures.at(-1) !== run) open.calls++;
  }

  #noteFiles(paths: string[]): void {
    for (const path of paths) if (this.#files.size < MAX_WORK_FILES) this.#files.add(posix.basename(path));
  }

  #noteBetween(between: Between): void {
    const isTry = between.run?.commands.some(
      ({ source, job }) => source.effect === 'run' || (source.effect === 'change' && job && job !== 'vcs'),
    );
    for (const open of this.#open.filter(({ failures }) => failures.at(-1) !== between.run)) {
      open.between.push(between);
      if (isTry) open.tries++;
    }
  }

  #begin(run: Run): Meeting[] {
    const suspect = suspectsOf(run).at(-1);
    if (!suspect || run.causes[0]?.kind === 'outage' || run.causes[0]?.kind === 'slip') return [];
    const wordless: Cause = { id: `silent ${suspect.task}`, phrase: '', line: '', kind: 'other', weight: 0 };
    const [first, ...others] = (run.causes.length > 0 ? run.causes : [wordless]).filter(
      ({ id, within }) =>
        !this.#open.some(({ causes }) => causes.some((cause) => cause.id === id && cause.within === within)),
    );
    if (first)
      this.#open.push({
        causes: [first, ...others],
        failures: [run],
        between: [],
        tried: [],
        triedIn: [],
        tries: 0,
        calls: 0,
      });
    return this.#open.splice(0, this.#open.length - MAX_OPEN).map((open) => toMeeting(open, 'open'));
  }

  /** The latest obstacle first, so that a change which got past it is not credited to an earlier one too. */
  #advance(run: Run): Meeting[] {
    const ended: Meeting[] = [];
    const kept: Watched[] = [];
    const credited = new Set<string>();
    for (const open of this.#open.toReversed()) {
      const [shown, gone] = [true, false].map((isWanted) =>
        withCauses(open, (cause) => shows(run, cause) === isWanted),
      );
      if (shown?.turn) ended.push(toMeeting(shown, 'open'));
      else if (shown && run.outcome === 'passed' && isActive(run)) ended.push(toMeeting(shown, 'noise'));
      else if (shown) kept.push(run.outcome === 'failed' ? this.#meetAgain(shown, run) : shown);
      if (!gone) continue;
      // A lesser line that goes while a likelier one stays was only a way of putting it.
      const { weight } = gone.causes[0];
      const isOutranked =
        shown && run.outcome === 'failed' && weight < WEIGHTS.advice && weight <= shown.causes[0].weight;
      const ending = afterTurn(gone.turn, isOutranked ? undefined : endingOf(gone, run, this.#root, credited));
      if (typeof ending === 'object') for (const change of ending.remedy.changes) credited.add(changeKey(change));
      if (typeof ending === 'object' && ending.turn) kept.push({ ...gone, turn: ending });
      else if (ending || gone.tries > MAX_TRIES || gone.between.length > MAX_BETWEEN)
        ended.push(toMeeting(gone, ending ?? 'open'));
      else kept.push(gone);
    }
    this.#open = kept.reverse();
    return ended.reverse();
  }

  #meetAgain(open: Watched, run: Run): Watched {
    const { changes, fix } = trialAt(open, run, this.#root) ?? { changes: [], fix: [] };
    return {
      causes: open.causes,
      failures: [...open.failures.slice(0, MAX_FAILURES - 1), run],
      tried: [...open.tried, ...changes],
      triedIn: [...new Set([...open.triedIn, ...fix, run.finished])].slice(-MAX_TRIED_CALLS),
      // What was done has not worked, except git's settings, which add up.
      between: open.between.filter((one) => one.run?.commands.some(({ job }) => job === 'git-config')),
      tries: 0,
      calls: 0,
    };
  }
}

/** All the meetings of one session or subagent. */
export function meetingsIn<T extends FinishedCall>(calls: readonly T[], root: string): Meeting<T>[] {
  const meetings = new Meetings<T>(root);
  return [...calls.flatMap((call) => meetings.add(call)), ...meetings.rest()];
}

function shows({ outcome, causes, finished }: Run, { id, phrase, within }: Cause): boolean {
  if (within) return finished.result.output.includes(within);
  if (phrase === '') return outcome === 'failed' && causes.length === 0;
  return causes.some((cause) => cause.id === id) || finished.result.output.includes(phrase);
}

function withCauses(open: Watched, isKept: (cause: Cause) => boolean): Watched | undefined {
  const [first, ...others] = open.causes.filter(isKept);
  return first && { ...open, causes: [first, ...others], between: [...open.between] };
}

/** A change that is still there when the command gets to its work was the remedy. One that was given up was not. */
function afterTurn(turn: Recovery | undefined, ending: Ending | undefined): Ending | undefined {
  if (!turn || typeof ending !== 'object') return ending;
  const keys = ending.remedy.changes.map(changeKey);
  const isKept = withoutReplaced(turn.remedy.changes).some((change) => keys.includes(changeKey(change)));
  return isKept ? { ...turn, turn: ending.turn && turn.turn } : ending;
}

function toMeeting({ causes, failures, tried, triedIn, turn }: Watched, ending: Ending | 'noise' | 'open'): Meeting {
  const end = typeof ending === 'string' && turn?.turn === 'unproven' ? turn : ending;
  const task = (failures[0] && suspectsOf(failures[0]).at(-1)?.task) ?? '';
  const meeting = { causes, failures: failures.map(({ finished }) => finished), task, triedIn };
  if (typeof end === 'string') return { ...meeting, ending: end, tried };
  const worked = end.remedy.changes.map(changeKey);
  return {
    ...meeting,
    ending: 'remedy',
    recovery: end,
    tried: tried.filter((one) => !worked.includes(changeKey(one))),
  };
}

function isActive({ commands }: Run): boolean {
  return commands.some(
    ({ source, job }) => source.effect === 'run' || source.effect === 'change' || job === 'configure',
  );
}
