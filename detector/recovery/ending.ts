import { posix } from 'node:path';
import type { FinishedCall } from '../call.ts';
import { type Cause, WEIGHTS } from '../failure/causes.ts';
import { revertsCode } from '../shell/effect.ts';
import { mentions } from '../words.ts';
import { operandsOf } from './arguments.ts';
import { editsCode } from './code-edits.ts';
import { differenceOf, type Pair, rewriteOf, saidBy } from './difference.ts';
import { coversWork, reruns, sharesWork, standIn } from './pairing.ts';
import { type Adjustment, changeKey, type Remedy } from './remedy.ts';
import type { Run } from './run.ts';
import { type Between, commandsBefore, stepsBetween } from './steps.ts';
import { suspectsOf } from './suspects.ts';

/** An obstacle that a session has met and not got past. */
export interface Open {
  /** The likeliest first. */
  causes: [Cause, ...Cause[]];
  /** Oldest first. */
  failures: Run[];
  /** Since it was last met. */
  between: Between[];
  /** The commands run since then. The more there are, the less a success says. */
  tries: number;
  /** Every call since then, looks and edits too. */
  calls: number;
}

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

/** What was done differently since a failure. */
interface Trial extends Pair {
  changes: Adjustment[];
  fix: FinishedCall[];
  /** `named`: by the failure's own words. `fits`: it is the kind of thing that cures this well-known failure. */
  fit?: 'named' | 'fits';
  isTentative?: boolean;
}

const MAX_TRIES_BEFORE_STAND_IN = 5;
/** For a change that the failure does not point to. */
const MAX_TRIES_WHEN_SURE = 3;
/** Later than this, other arguments ask another question. */
const MAX_CALLS_FOR_ARGUMENTS = 6;
const REFUSED_LINE: readonly Cause['kind'][] = ['usage', 'shell'];
/** Well-known failures that may pass by themselves. */
const PASSING: readonly Cause['kind'][] = ['timeout', 'offline'];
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
  if (trial.changes.length === 0) {
    // The line itself was refused, and the next one was put in a way that no kind of remedy describes.
    const isReworded =
      REFUSED_LINE.includes(cause.kind) && open.calls === 0 && run.outcome !== 'failed' && failure.line !== run.line;
    if (isReworded && !isEdited && failed.source.effect !== 'look') return recovery([], true);
    if (isEdited) return coversWork(trial) ? 'edit' : undefined;
    return hasGotOn && failed.args.join(' ') === later.args.join(' ') ? 'retry' : undefined;
  }

  // Among failing tests, another runner may just have run fewer of them.
  const mayRunLess = !fit && failure.isInCode && failed.task !== later.task;
  if (trial.isTentative)
    return hasGotOn && !isEdited && open.tries <= 1
      ? recovery(trial.changes, false)
      : isEdited && coversWork(trial)
        ? 'edit'
        : undefined;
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
  if (
    !isSure &&
    (isReverted || ((cause.kind === 'code' || cause.phrase === '') && !has('set', 'unset', 'folder', 'start')))
  )
    return isEdited && coversWork(trial) ? 'edit' : undefined;
  return recovery(changes, isSure);
}

/** Undefined when the call does another job. */
export function trialAt(open: Open, proof: Run, root: string): Trial | undefined {
  const [cause] = open.causes;
  const rewritten = rewriteAt(open, proof);
  const pair = rewritten ? undefined : findPair(open, proof, root);
  if (!pair) return rewritten;
  const difference = differenceOf(pair, open.causes, root);
  const steps = stepsBetween(pair, open.between, cause, saidBy(pair.failure, open.causes), root);
  const isKnown = cause.weight === WEIGHTS.known && !PASSING.includes(cause.kind);
  // Where both the command and its surroundings changed, the one that the failure points to gets the credit.
  const isStandIn = pair.failed.task !== pair.later.task;
  const takesSteps =
    difference.changes.length === 0 ||
    steps.fit === 'named' ||
    (steps.fit === 'fits' && !isStandIn && !namesArgument(difference));
  const isCured = takesSteps && (steps.fit === 'named' || steps.fit === 'fits');
  const varied = difference.changes.filter(
    ({ kind }) =>
      !isCured || difference.isNamed || kind === 'set' || (kind === 'start' && cause.kind === 'missing-module'),
  );
  const isNamed = difference.isNamed || (takesSteps && steps.fit === 'named');
  const fits = isKnown && (isCured || (varied.length > 0 && cause.kind !== 'stale'));
  return {
    ...pair,
    changes: [...(takesSteps ? steps.changes : []), ...varied],
    fix: [...new Set([...(takesSteps ? steps.calls : []), ...(varied.length > 0 ? [proof.finished] : [])])],
    fit: isNamed ? 'named' : fits ? 'fits' : undefined,
    isTentative: !takesSteps && difference.isTentative,
  };
}

function turnOf({ failed, later, proof }: Pair, changes: readonly Adjustment[]): Recovery['turn'] {
  const isDetour = changes.some(({ kind }) => /^(?:start|add|drop|prefix)$/.test(kind));
  if (!isDetour || proof.outcome !== 'failed' || showsWork(proof)) return undefined;
  const news = later.source.words.filter((word) => !failed.source.words.includes(word));
  return news.some((word) => mentions(proof.causes[0]?.line ?? '', posix.basename(word))) ? 'refused' : 'unproven';
}

function namesArgument({ isNamed, changes }: { isNamed: boolean; changes: Adjustment[] }): boolean {
  return isNamed && changes.some(({ kind }) => kind !== 'start');
}

function rewriteAt({ causes: [cause], failures, between }: Open, proof: Run): Trial | undefined {
  if (between.length > 0 || !/^(?:shell|missing-program|usage|other)$/.test(cause.kind)) return undefined;
  for (const failure of failures.toReversed()) {
    const [rewrite, failed, later] = [rewriteOf(failure, proof), suspectsOf(failure).at(-1), proof.commands.at(-1)];
    if (rewrite && failed && later && (rewrite.kind !== 'quote' || failed.job !== 'snippet'))
      return { failed, failure, later, proof, changes: [rewrite], fix: [proof.finished], fit: 'named' };
  }
  return undefined;
}

/** The command of this call that does the job of one that failed, in the same checkout. */
function findPair({ causes, failures, tries }: Open, proof: Run, root: string): Pair | undefined {
  const isHere = ({ failed, later }: Pair): boolean =>
    !later.namesFolder && failed.namesFolder
      ? true
      : checkoutOf(failed.folder, root) === checkoutOf(later.folder, root);
  for (const failure of failures.toReversed()) {
    const pairs = reruns(failure, proof).filter(isHere);
    const changed = pairs.find((pair) => differenceOf(pair, causes, root).changes.length > 0);
    // Of a long line, an earlier command passing says nothing about the one that failed.
    const last = suspectsOf(failure).at(-1)?.source;
    const pair = changed ?? pairs.findLast(({ failed }) => failed.source === last || pairs.length > 1);
    if (pair) return pair;
  }
  if (tries > MAX_TRIES_BEFORE_STAND_IN) return undefined;
  return failures
    .toReversed()
    .flatMap((failure) => standIn(failure, proof, causes[0], tries === 0) ?? [])
    .find(isHere);
}

function checkoutOf(folder: string, root: string): string {
  return /^.*\/\.?worktrees\/[^/]+/.exec(folder)?.[0] ?? (`${folder}/`.startsWith(`${root}/`) ? root : folder);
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
