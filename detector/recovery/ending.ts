import { posix } from 'node:path';
import type { FinishedCall } from '../call.ts';
import { type Cause, WEIGHTS } from '../failure/causes.ts';
import { revertsCode } from '../shell/effect.ts';
import { mentions } from '../words.ts';
import { operandsOf } from './arguments.ts';
import { editsCode } from './code-edits.ts';
import type { Pair } from './difference.ts';
import { coversWork, sharesWork } from './pairing.ts';
import { type Adjustment, changeKey, type Remedy } from './remedy.ts';
import type { Run } from './run.ts';
import { commandsBefore } from './steps.ts';
import { suspectsOf } from './suspects.ts';
import { type Open, trialAt } from './trial.ts';

export interface Recovery<T extends FinishedCall = FinishedCall> {
  /** It has no changes when what got past the obstacle cannot be stated for another task. */
  remedy: Remedy;
  /** The failed call that the remedy is the difference from. */
  failure: T;
  /** Oldest first, never empty. It ends with the proof when that call carries the fix itself. */
  fix: T[];
  /** It may have failed in turn, for a new reason. */
  proof: T;
  hasPassed: boolean;
  /** Nothing else, such as an edit to the code, could explain it. */
  isSure: boolean;
  /** A linter's finding, mended by its own fixer: part of writing code, and worth a lesson only if it keeps coming. */
  isRoutine: boolean;
  /** The changed command stopped short of its work too, so a later call may show the change to be a wrong turn. */
  turn?: 'unproven' | 'refused';
}

export type Ending = Recovery | 'edit' | 'retry';

/** For a change that the failure does not point to. */
const MAX_TRIES_WHEN_SURE = 3;
/** Later than this, other arguments ask another question. */
const MAX_CALLS_FOR_ARGUMENTS = 6;
const REFUSED_LINE: readonly Cause['kind'][] = ['usage', 'shell'];
const RAN_NOTHING = /^Ran 0 tests|\bno tests ran\b/m;
const SOME_PASSED = /\b[1-9]\d* pass(?:ed|ing)?\b|^ok\s/m;

/**
 * How an obstacle ended, given a call that does not show it. Undefined when the call proves nothing. `credited` holds
 * the changes that got past later obstacles, which are not this one's remedy too.
 */
export function endingOf(open: Open, run: Run, root: string, credited: ReadonlySet<string>): Ending | undefined {
  const trial =
    run.outcome === 'blank' || RAN_NOTHING.test(run.finished.result.output) ? undefined : trialAt(open, run, root);
  if (!trial || !hasRun(trial) || mayHide(trial)) return undefined;
  const { failed, later, failure, fit } = trial;
  const [cause] = open.causes;
  const earlier = [...open.between.flatMap((one) => one.run?.commands ?? []), ...commandsBefore(trial)];
  const isReverted = earlier.some(({ source }) => source.args[0] === 'bisect' || revertsCode(source));
  const isEdited =
    isReverted ||
    open.between.some((one) => one.editsCode) ||
    commandsBefore(trial).some(({ source }) => editsCode(source));
  const hasGotOn =
    run.outcome !== 'failed' ||
    fit === 'named' ||
    showsWork(run) ||
    (fit === 'fits' && suspectsOf(run).some((one, at, all) => one.source === later.source && at < all.length - 1));
  const recovery = (changes: Adjustment[], isSure: boolean): Recovery => ({
    remedy: { for: failed.head.filter((word, at) => at === 0 || !isScratchFile(word)).join(' '), changes },
    failure: failure.finished,
    fix: changes.length > 0 ? trial.fix : [run.finished],
    proof: run.finished,
    hasPassed: run.outcome !== 'failed',
    isSure,
    isRoutine:
      failed.job === 'lint' &&
      changes.length > 0 &&
      (cause.kind === 'stale' || earlier.some(({ job }) => job === 'refresh')),
    turn: turnOf(trial, changes),
  });
  const byEdit = isEdited && coversWork(trial) ? 'edit' : undefined;
  if (trial.changes.length === 0) {
    // The line itself was refused, and the next one was put in a way that no kind of remedy describes.
    const isReworded =
      REFUSED_LINE.includes(cause.kind) && open.calls === 0 && run.outcome !== 'failed' && failure.line !== run.line;
    if (isReworded && !isEdited && failed.source.effect !== 'look') return recovery([], true);
    if (isEdited) return byEdit;
    return hasGotOn && failed.args.join(' ') === later.args.join(' ') ? 'retry' : undefined;
  }

  if (trial.isTentative) return hasGotOn && !isEdited && open.tries <= 1 ? recovery(trial.changes, false) : byEdit;

  // Among failing tests, another runner may just have run fewer of them.
  const mayRunLess = !fit && failure.isInCode && failed.task !== later.task;
  if (!hasGotOn || (!fit && !sharesWork(trial)) || (mayRunLess && operandsOf(failed).length === 0)) return undefined;
  const own = trial.changes.filter((change) => !credited.has(changeKey(change)));
  const changes = fit === 'named' || own.length === 0 ? trial.changes : own;
  const has = (...kinds: Adjustment['kind'][]): boolean => changes.some(({ kind }) => kinds.includes(kind));
  const isLate = open.calls > MAX_CALLS_FOR_ARGUMENTS && changes.every(({ kind }) => kind === 'add' || kind === 'drop');
  if (isLate && cause.kind !== 'timeout' && cause.kind !== 'version') return undefined;
  // A failure without a word points to nothing, so only the very next try says what it lacked.
  if (cause.phrase === '' && (open.calls > 1 || has('add', 'drop'))) return undefined;
  const isSure =
    fit !== undefined ||
    (!failure.isInCode && has('set', 'unset', 'unsandboxed') && !isReverted) ||
    (!isEdited &&
      open.tries <= MAX_TRIES_WHEN_SURE &&
      (cause.kind !== 'code' || (run.outcome !== 'failed' && !mayRunLess)));
  const isEditLikelier = (cause.kind === 'code' || cause.phrase === '') && !has('set', 'unset', 'folder', 'start');
  return !isSure && (isReverted || isEditLikelier) ? byEdit : recovery(changes, isSure);
}

function turnOf({ failed, later, proof }: Pair, changes: readonly Adjustment[]): Recovery['turn'] {
  const isDetour = changes.some(({ kind }) => /^(?:start|add|drop|prefix)$/.test(kind));
  if (!isDetour || proof.outcome !== 'failed' || showsWork(proof)) return undefined;
  const news = later.source.words.filter((word) => !failed.source.words.includes(word));
  return news.some((word) => mentions(proof.causes[0]?.line ?? '', posix.basename(word))) ? 'refused' : 'unproven';
}

/** In a call that failed, a command is known to have run only if none before it may have been the one that failed. */
function hasRun(pair: Pair): boolean {
  const { proof } = pair;
  if (proof.outcome !== 'failed') return true;
  const suspects = suspectsOf(proof);
  return (
    !commandsBefore(pair).some((one) => suspects.includes(one)) && !/^(?:path|shell)$/.test(proof.causes[0]?.kind ?? '')
  );
}

/** Through a search, the absence of an error says something only if that search would have shown it. */
function mayHide({ failure, proof: { outcome, search } }: Pair): boolean {
  return outcome === 'unseen' && search !== undefined && search !== failure.search;
}

/** Whether a failed call got as far as the work itself: tests ran, or the code was found at fault. */
function showsWork({ isInCode, causes, finished }: Run): boolean {
  return (isInCode && causes[0]?.weight !== WEIGHTS.known) || SOME_PASSED.test(finished.result.output);
}

/** A script outside the project was written for that day. */
function isScratchFile(word: string): boolean {
  return /^\/(?:tmp|var|private)\/.*\.\w{1,4}$/.test(word);
}
