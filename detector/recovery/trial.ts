import type { FinishedCall } from '../call.ts';
import { type Cause, WEIGHTS } from '../failure/causes.ts';
import { differenceOf, type Pair, rewriteOf, saidBy } from './difference.ts';
import { reruns, standIn } from './pairing.ts';
import type { Adjustment } from './remedy.ts';
import type { Run } from './run.ts';
import { type Between, stepsBetween } from './steps.ts';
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

/** What was done differently since a failure. */
interface Trial extends Pair {
  changes: Adjustment[];
  fix: FinishedCall[];
  /** `named`: by the failure's own words. `fits`: it is the kind of thing that cures this well-known failure. */
  fit?: 'named' | 'fits';
  isTentative?: boolean;
}

const MAX_TRIES_BEFORE_STAND_IN = 5;
/** Well-known failures that may pass by themselves. */
const PASSING: readonly Cause['kind'][] = ['timeout', 'offline'];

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
