import type { Call, Result } from '../call.ts';
import type { LineKind, OutputLine } from './formats.ts';
import { normaliseLine } from './normalise.ts';
import { judge } from './verdict.ts';

export interface Failure {
  /** The lines that say what went wrong, in the output's order, without colour. They may hold secrets. */
  lines: string[];
  /** The same lines, one for one, without what varies from run to run. */
  normalised: string[];
  /** Only the output shows it: the call exited 0, or its status is unknown. */
  isMasked: boolean;
}

const TELLING: (LineKind | undefined)[] = ['summary', 'test', 'error', 'message', 'value'];
/** A package manager's echo of the script it runs, debug prints, progress dots, statistics, and an agent's mark of a cut. */
const FRAMING =
  /^> \S|^\W{0,4}(?:DEBUG|[Dd]ebug|DBG|dbg)\b|^INFO: (?:Analyzed|Elapsed|\d+ process)|^Finished in \d|wallclock secs|^[.FES]+(?:$| +\d+ \/ \d)|^\$ |^(?:ELIFECYCLE|ERR_PNPM_RECURSIVE_RUN\w+)\s|^Exit status \d|^Warning: truncated output|^Total output lines: |^npm (?:error|ERR!)(?:$| (?:A complete log|Log files))|^\[?\.\.\..*(?:cut|truncated).*\.\.\.\]?$/;
/** What is fetched or built on the way depends on what the last run left in a cache. */
const CHATTER =
  /^(?:Collecting|Compiling|Download(?:ing|ed)|Fetch(?:ing|ed)|Generated|Restored|Resolving|Updating|Using cached|Requirement already|All projects are|Starting a Gradle|Progress:|(?:Get|Hit):\d+|\d+ actionable) (?!.*(?:rror|ail))|^(?:. )?\[ *\d+(?:\/\d+|%)\] (?:Buil|Compil|Link)|^#\d+ (?:CACHED|DONE|sha256|transferring)|\| \S+ \[[\d:]+</;

/** The failure that a finished call shows, if any. */
export function readFailure(call: Call | undefined, result: Result): Failure | undefined {
  const verdict = judge(call, result);
  if (!verdict || verdict.kind === 'suspect') return undefined;
  const lines = tellingLines(verdict.lines).map(({ text }) => text);
  return { lines, normalised: lines.map(normaliseLine), isMasked: verdict.kind === 'masked' };
}

/** The lines that tell this failure from another. For a tool in no known format, that may be any of them. */
export function tellingLines(lines: OutputLine[]): OutputLine[] {
  if (isKnownFormat(lines)) return lines.filter(({ kind }) => TELLING.includes(kind));
  const unframed = lines.filter(({ kind, text }) => kind === 'value' || !(FRAMING.test(text) || CHATTER.test(text)));
  return unframed.length > 0 ? unframed : lines;
}

export function isKnownFormat(lines: OutputLine[]): boolean {
  const has = (...kinds: LineKind[]): boolean => lines.some(({ kind }) => kind && kinds.includes(kind));
  const hasFailedSuite = lines.some(({ kind, text }) => kind === 'verdict' && /^(?:●|FAIL )/.test(text));
  return has('test', 'error') || (has('message') && (hasFailedSuite || has('summary', 'trace')));
}
