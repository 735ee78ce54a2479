import type { Digest } from '../../config/index.ts';
import type { Attempt } from '../attempt.ts';
import type { Parts, Symptoms } from '../failure/fingerprint.ts';
import { isSameTask } from '../signature.ts';

/** From here on, two failures are about one trouble: the same tests fail in other words, or half of the errors stay. */
export const RELATED = 0.5;
/** From here on they are one failure. A new error beside a few old ones stays below it. */
export const SAME = 0.9;
/** What a failure still counts when the lines around its errors differ. They may tell progress, or mean nothing. */
const OTHER_DETAILS = { besideDiagnostics: 0.8, otherwise: 0.5 };

export interface Likeness {
  /** From 0 to 1: how far the failed tests and the errors agree. */
  core: number;
  /** The same, less what the details differ. */
  score: number;
}

type Size = (earlier: number, later: number) => number;

export const EQUAL: Likeness = { core: 1, score: 1 };
export const UNLIKE: Likeness = { core: 0, score: 0 };

/** How alike two failures are. Lines in `routine` are printed by successes too, and count for nothing. */
export function likeness(earlier: Attempt, later: Attempt, routine: ReadonlySet<Digest> = new Set()): Likeness {
  const { symptoms: a } = earlier;
  const { symptoms: b } = later;
  if (!a || !b || a.timeout || b.timeout || isHidden(earlier) || isHidden(later)) return UNLIKE;
  const isRerun = isSameTask(earlier, later);
  if (isRerun ? earlier.failure === later.failure : a.cause && a.cause === b.cause) return EQUAL;
  const isSameView = isRerun && earlier.view === later.view;
  // A narrower run may show only a part of the earlier failure, and a filter may have hidden a part of it.
  const whole: Size = isSameView ? Math.max : earlier.view ? Math.min : (_, size) => size;
  const shares = (['tests', 'errors'] as const).flatMap(
    (kind) => overlap(without(a[kind], routine), without(b[kind], routine), whole) ?? [],
  );
  if (shares.length === 0) return isRerun && !isSameView && a.count && a.count === b.count ? EQUAL : UNLIKE;
  const core = shares.reduce((sum, share) => sum + share) / shares.length;
  const hasOtherDetails = isRerun
    ? // A line that was only added is a debug print.
      isSameView && (overlap(a.details, b.details, Math.min) ?? 1) < 1
    : // Different commands print different things around an error of a known shape.
      b.isOpaque && `${a.details}` !== `${b.details}`;
  return {
    core,
    score: hasOtherDetails ? core * (b.shown ? OTHER_DETAILS.besideDiagnostics : OTHER_DETAILS.otherwise) : core,
  };
}

/** Whether a failure shows next to nothing that the earlier ones have not. */
export function isNothingNew(earlier: Attempt[], { symptoms }: Attempt): boolean {
  const known = new Set(earlier.flatMap(({ symptoms }) => linesOf(symptoms)));
  const lines = linesOf(symptoms);
  return lines.filter((part) => known.has(part)).length >= SAME * lines.length;
}

function linesOf({ tests = [], errors = [] }: Symptoms = {}): Digest[] {
  return [...tests, ...errors];
}

/** Fewer failures, or more tests that pass. */
export function hasProgressed(earlier: Attempt, later: Attempt): boolean {
  const { symptoms: a } = earlier;
  const { symptoms: b } = later;
  if (!a || !b || !isSameTask(earlier, later)) return false;
  if (isLess(a.passed, b.passed)) return true;
  return a.count && b.count ? b.count < a.count : earlier.view === later.view && isLess(b.shown, a.shown);
}

/** A run whose output went to a file, or nowhere, may fail differently each time. */
function isHidden({ symptoms, view, check }: Attempt): boolean {
  return symptoms?.isSilent === true && Boolean(view ?? check);
}

function without(parts: Parts, routine: ReadonlySet<Digest>): Digest[] {
  return parts?.filter((part) => !routine.has(part)) ?? [];
}

/** What both hold, as a share of the whole. Undefined when one holds nothing. */
function overlap(a: Digest[] = [], b: Digest[] = [], whole: Size): number | undefined {
  if (a.length === 0 || b.length === 0) return undefined;
  return a.filter((part) => b.includes(part)).length / whole(a.length, b.length);
}

function isLess(a: number | undefined, b: number | undefined): boolean {
  return a !== undefined && b !== undefined && a < b;
}
