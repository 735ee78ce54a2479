import { firstAndLast, headAndTail } from '../../text/index.ts';
import { normaliseLine } from '../failure/normalise.ts';
import { outputLines } from '../failure/output-lines.ts';
import type { ObstacleKind } from './kinds.ts';
import { KNOWN_FAILURES } from './known-failures.ts';
import { isGeneric, stablePhrase } from './phrase.ts';

export interface Obstacle {
  kind: ObstacleKind;
  /** A literal part of the output, short and free of volatile parts, fit to be a lesson's trigger, if it has one. */
  phrase?: string;
  /** Equal for every wording of this failure. */
  identity: string;
  /** The program, module, script or variable that it names. */
  name?: string;
}

const MAX_OUTPUT_LENGTH = 16 * 1024;
const MAX_LINES = 120;

/** Quoted source, stack frames and passed tests mention errors without being one. */
const QUOTED = /^(?:>? ?\d+ ?[|│]|at \S|File "|raise |throw |[✓✔√↓] |(?:npm )?warn(?:ing)?\b(?!\])|[+-] )/i;
const CODE_FAILURE =
  /^(?:FAIL|--- FAIL|not ok|panic:|Segmentation fault|[●✗✕×] )|\b[1-9]\d* (?:failed|failing|failures?|problems?|errors?)\b|[aA]ssert|\b(?:Type|Name|Reference|Syntax|Attribute|Index|Key|Value|Range|Import|Indentation|Recursion)Error\b|NullPointer|error(?: TS\d|\[E\d| CS\d)|\.\w{1,5}:\d+(?::\d+)?: |panicked at/m;
const ERROR = /error|fail|fatal|exception|cannot|can't|could not|unable|missing|\bnot?\b|must|refus|require/i;
const ADVICE =
  /\b(?:run|set|use|pass|start|call)\b.{1,100}\b(?:first|before)\b|(?:did you|forgot to|please|need to) run/i;
/** A test may be named anything, and advises nobody. */
const TEST_TITLE = /^[●✗✕×] /;

/** What a failure's output says stood in the way. */
export function readObstacle(output: string): Obstacle {
  const lines = firstAndLast(outputLines(headAndTail(output, MAX_OUTPUT_LENGTH)), MAX_LINES).filter(
    (line) => !QUOTED.test(line),
  );
  const text = lines.join('\n');
  return knownObstacle(text) ?? ownWording(lines, CODE_FAILURE.test(text));
}

export function knownObstacle(text: string): Obstacle | undefined {
  for (const [kind, pattern, alias] of KNOWN_FAILURES) {
    const match = pattern.exec(text);
    if (!match) continue;
    const { name, phrase = match[0] } = match.groups ?? {};
    // A shell misses `pytest` where Python misses its module: one obstacle.
    const family = kind === 'missing-module' ? 'missing-program' : kind;
    return { kind, phrase, name, identity: `${family} ${alias ?? name ?? phrase}` };
  }
  return undefined;
}

function ownWording(lines: string[], isInCode: boolean): Obstacle {
  const advice = lines.filter((line) => ADVICE.test(line) && !TEST_TITLE.test(line));
  const kind = isInCode && advice.length === 0 ? 'code' : 'other';
  const errors = lines.filter((line) => ERROR.test(line));
  // With no word of error, only the program's last word can be its complaint. What stands above is banner and log.
  const lastWord = lines.filter((line) => !isGeneric(line)).slice(-1);
  for (const line of [...advice, ...errors, ...(isInCode ? [] : lastWord)]) {
    const phrase = stablePhrase(line);
    if (phrase) return { kind, phrase, identity: phrase.toLowerCase() };
  }
  return { kind, identity: normaliseLine(errors[0] ?? lines.at(-1) ?? '') };
}
