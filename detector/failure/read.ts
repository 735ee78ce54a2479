import type { Call, Result } from '../call.ts';
import type { LineKind, OutputLine } from './line-kinds.ts';
import { judge } from './verdict.ts';

/** A failure's lines by how much they say of it. */
export interface WeighedLines {
  /** The names of the tests that failed. */
  tests: OutputLine[];
  /** Those that read most like an error. */
  errors: OutputLine[];
  /** Those around them, which may tell progress or may be a debug print. */
  details: OutputLine[];
  /** No line has a known shape, so any of them may be the one that tells. */
  isOpaque: boolean;
}

/** In lines, on either side of an error. */
const DETAIL_REACH = 4;
/** So many error lines say enough by themselves. */
const ENOUGH_ERRORS = 3;

export function weighLines(output: OutputLine[]): WeighedLines {
  const lines = output.filter(({ kind }) => kind !== 'noise' && kind !== 'tally');
  const ofKind = (...kinds: LineKind[]): OutputLine[] => lines.filter(({ kind }) => kinds.includes(kind));
  const tests = ofKind('test');
  const isOpaque = ofKind('test', 'error', 'message').length === 0;
  const errors = isOpaque ? complaintsIn(output) : ofKind('error', 'message');
  const said = new Set([...tests, ...errors]);
  const isNear = (at: number): boolean =>
    lines.slice(Math.max(0, at - DETAIL_REACH), at + DETAIL_REACH + 1).some((line) => said.has(line));
  const isDetail = (at: number): boolean => isOpaque || (errors.length < ENOUGH_ERRORS && isNear(at));
  return { tests, errors, details: lines.filter((line, at) => !said.has(line) && isDetail(at)), isOpaque };
}

/** With no word of error, the program's last word stands for one, unless it only rounds off a count of failures. */
function complaintsIn(lines: OutputLine[]): OutputLine[] {
  const complaints = lines.filter(({ kind }) => kind === 'complaint');
  if (complaints.length > 0 || lines.some(({ kind }) => kind === 'tally')) return complaints;
  const plain = lines.filter(({ kind }) => kind === 'plain');
  // A line with a number in it is more likely to count progress.
  const wordy = plain.filter(({ text }) => !/\d/.test(text));
  return (wordy.length > 0 ? wordy : plain).slice(-1);
}

export interface Failure {
  /** The lines that say what went wrong, in the output's order, without colour. They may hold secrets. */
  lines: string[];
}

/** The failure that a finished call shows, if any. */
export function readFailure(call: Call | undefined, result: Result): Failure | undefined {
  const verdict = judge(call, result);
  if (!verdict || verdict.kind === 'suspect') return undefined;
  const lines = verdict.lines.filter(({ kind }) => kind !== 'noise');
  const isFormal = lines.some(({ kind }) => kind === 'test' || kind === 'error' || kind === 'trace');
  const telling = lines.filter(({ kind }) => !isFormal || ['tally', 'test', 'error', 'message'].includes(kind));
  return { lines: (telling.length > 0 ? telling : verdict.lines).map(({ text }) => text) };
}
