import type { Digest } from '../../config/index.ts';
import type { Attempt } from '../attempt.ts';
import { MAX_PARTS } from '../failure/fingerprint.ts';
import { isSameTask } from '../signature.ts';

type Parts = Digest[] | undefined;

/** Whether a later attempt meets the failure of an earlier one, in whole or through a filter, with no progress. */
export function isSameFailure(earlier: Attempt, later: Attempt): boolean {
  const { symptoms: a } = earlier;
  const { symptoms: b } = later;
  if (!a || !b || a.timeout || b.timeout || isHidden(earlier) || isHidden(later)) return false;
  const isRerun = isSameTask(earlier, later);
  if (earlier.failure === later.failure) return isRerun || Boolean(a.tests ?? a.errors);
  if (!isRerun && a.cause && a.cause === b.cause) return true;
  if (hasProgressed(earlier, later)) return false;
  const isComparable = (a.tests && b.tests) ?? (a.errors && b.errors);
  if (!isComparable) return isRerun && a.count !== undefined && a.count === b.count && earlier.view !== later.view;
  if (a.isOpaque && b.isOpaque && !(isRerun ? isCutShort(earlier, later) : isSoleComplaint(a.errors, b.errors)))
    return false;
  const isSameView = isRerun && earlier.view === later.view;
  // With nothing but names to compare, what differs was said on the names' own lines.
  if (isSameView && !(a.errors ?? a.values ?? b.errors ?? b.values) && a.count === b.count) return false;
  return (['tests', 'errors', 'values'] as const).every((kind) => agree(a[kind], b[kind], isSameView));
}

/** Looser: mostly the same tests fail, or the same errors stay, whatever else is said about them. */
export function isSameTrouble(earlier: Attempt, later: Attempt): boolean {
  const { symptoms: a } = earlier;
  const { symptoms: b } = later;
  if (isSameFailure(earlier, later)) return true;
  if (!a || !b || a.isOpaque || b.isOpaque) return false;
  // A change that breaks far more than was broken has brought a trouble of its own.
  if (isLess(a.count && 2 * a.count, b.count)) return false;
  return (overlap(a.tests, b.tests) ?? overlap(a.errors, b.errors) ?? 0) >= 0.5;
}

/** Fewer failures, or more tests that pass. */
export function hasProgressed(earlier: Attempt, later: Attempt): boolean {
  const { symptoms: a } = earlier;
  const { symptoms: b } = later;
  if (!a || !b || !isSameTask(earlier, later)) return false;
  if (isLess(a.passed, b.passed)) return true;
  if (a.count !== undefined && b.count !== undefined) return b.count < a.count;
  return earlier.view === later.view && (isLess(b.shown, a.shown) || isLess(b.tests?.length, a.tests?.length));
}

/** In an unknown format any line may tell progress, unless it is only the filter that hides it, or a count says so. */
function isCutShort(earlier: Attempt, later: Attempt): boolean {
  return earlier.view !== later.view || later.symptoms?.count !== undefined;
}

/** Different commands print different things around one error. */
function isSoleComplaint(a: Parts, b: Parts): boolean {
  return a?.length === b?.length && (a?.length ?? 0) <= 2;
}

/** A run whose output went to a file, or nowhere, may fail differently each time. */
function isHidden({ symptoms, view, check }: Attempt): boolean {
  return symptoms?.isSilent === true && Boolean(view ?? check);
}

/** One holds all that the other shows. Of a long list only the ends are kept, and another view has other ends. */
function agree(a: Parts, b: Parts, isSameView: boolean): boolean {
  const isAbridged = !isSameView && (a?.length === MAX_PARTS || b?.length === MAX_PARTS);
  return (overlap(a, b) ?? 1) >= (isAbridged ? 0.5 : 1);
}

/** The share of the smaller set that the larger holds. Undefined when a view shows none. */
function overlap(a: Parts, b: Parts): number | undefined {
  return a && b && a.filter((part) => b.includes(part)).length / Math.min(a.length, b.length);
}

function isLess(a: number | undefined, b: number | undefined): boolean {
  return a !== undefined && b !== undefined && a < b;
}
