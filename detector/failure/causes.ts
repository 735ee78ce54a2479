import { firstAndLast, headAndTail } from '../../text/index.ts';
import { quotes } from '../words.ts';
import { kindOf, type LineKind } from './line-kinds.ts';
import { outputLines } from './output-lines.ts';
import { ADVICE, ERROR_WORDS, knownFailures, OBJECTION, SYSTEM_MESSAGE, type WordingKind } from './wordings.ts';

/** A line of a failure that may name what stood in the way. Which one does is for the evidence to say. */
export interface Cause {
  /** The same in every session, and for every known wording of one failure. */
  id: string;
  /** A literal part of the output, free of what differs next time. */
  phrase: string;
  /** The whole line, which may name the remedy. */
  line: string;
  /** `code` is a failed test, a compiler's error or a crash; `other` is in a tool's or a project's own words. */
  kind: WordingKind | 'code';
  /** How much it reads like a cause. */
  weight: number;
  /** What a known wording says is missing. */
  name?: string;
  /** The line is about what the command was given, which its phrase leaves out. */
  isAboutOperand?: boolean;
}

export const WEIGHTS = { known: 4, advice: 3, error: 2, symptom: 1 } as const;

const MAX_OUTPUT_LENGTH = 16 * 1024;
const MAX_LINES = 160;
const MAX_CAUSES = 8;
const MIN_PHRASE_LENGTH = 12;
const MAX_PHRASE_LENGTH = 100;
/** A longer line is data, such as a file's text in a diff. */
const MAX_COMPLAINT_LENGTH = 300;

/** Like noise and stack frames, quoted source, usage text and warnings mention errors without being one. */
const QUOTED =
  /^(?:\d+ \d+ ?[|│]|File "|raise |throw |ok\s|(?:npm )?warn(?:ing)?\b(?!\])|\. +\| +WARN|[+-] |--?[a-z]\S* |[>$] |(?:code|url|path|requireStack): ['"[{]|time=|Requirement already|\(Use `node)/i;
/** What runners and wrappers say of any failure. As a trigger it would match them all. */
const GENERIC =
  /^(?:FAIL(?:ED)?\b(?! *:)|(?:code|errno|path|command|location|workspace|Lifecycle) |Test(?:s| Suites| Files):? |usage:|Total output lines|Time Elapsed|Error(?: \w+)?:$|\d+ \w+\(s\)|Ran \d)|(?:command|build|tests?|suites?|run|script|task) failed|exit(?:ed)?(?: with)? (?:code|status|\()|for (?:more (?:details|information)|help)|complete log of|\b\d+ (?:failed|failing|failures?|problems?|errors?)\b/i;
/** How a program is called, which it prints after any mistake. */
const SYNOPSIS = /\[(?:<\w|options\]|flags\])|\blike this:$/i;
/** Headings between rules, greetings, and a tool's name with its version. They are printed on success too. */
const BANNER =
  /^([-=*#_~⎯─━])\1\1.*\1\1$|^(?:welcome to|copyright|©)|^(?:[\w@/.-]+ ){1,3}v?\d+\.\d+\.\d+(?:$| by | \()/i;
const CODE_FAULT =
  /^(?:panic:|Segmentation fault|Expected|Received)|[aA]ssert|\bexpect(?:ed\b.* to |\()|\b(?:Type|Name|Reference|Syntax|Attribute|Index|Key|Value|Range|Import|Indentation|Recursion)Error\b|NullPointer|is not assignable|[Ii]ncompatible types?|error(?: TS\d|\[E\d| CS\d)|\.\w{1,5}:\d+(?::\d+)?: |^\d+:\d+ +error|panicked at/;
/** A word that may differ next time: an absolute path, an address, a number, a time, a hash, or the mark of a cut. */
const VOLATILE_WORD = /^\W{0,2}(?:[/~]|[A-Za-z]:\\|\d)|:\/\/|\d{3}|:\d|[a-f]\d[a-f\d]{5}|\(\d|^…$|^([━─⎯=])\1/;
/** A few words that only lead up to what went wrong. */
const LABEL = /^(?:\S+\s+){1,2}\S+:$/;
/** A runner's mark before each line that it passes on. */
const RELAY_MARK = /^(?:npm (?:error|ERR!)|@?[\w./-]+:[\w:-]+:|│|E {2,}) */;

export interface Reading {
  /** The likeliest first. */
  causes: Cause[];
  /** Tests ran and failed, or the code did not compile. */
  isInCode: boolean;
}

export interface TaskWords {
  /** The names of the files under work. A line about one of them is about the task. */
  files: ReadonlySet<string>;
  /** What the command was given to work on. A phrase stops short of these. */
  operands: readonly string[];
}

const NO_TASK: TaskWords = { files: new Set(), operands: [] };

/** The lines of a failure's output that may name its cause. */
export function readCauses(output: string, task: TaskWords = NO_TASK): Reading {
  const lines = firstAndLast(outputLines(headAndTail(output, MAX_OUTPUT_LENGTH)), MAX_LINES).filter(
    (line) => !QUOTED.test(line) && !isOf(line, 'noise', 'frame'),
  );
  const causes = new Map<string, Cause>();
  const explained = new Set<string>();
  const text = lines.join('\n');
  for (const { index, ...known } of knownFailures(text)) {
    const line = text.slice(text.lastIndexOf('\n', index) + 1, `${text}\n`.indexOf('\n', index + 1));
    if (explained.has(line)) continue;
    explained.add(line);
    const weight = known.kind === 'other' || known.kind === 'missing-file' ? WEIGHTS.error : WEIGHTS.known;
    if (!causes.has(known.id)) causes.set(known.id, { ...known, line, weight });
  }
  const isInCode = lines.some(
    (line) => isOf(line, 'test', 'tally') || line.startsWith('FAIL') || CODE_FAULT.test(line),
  );
  const own = lines.map((line) => line.replace(RELAY_MARK, '')).filter((line) => !isGeneric(line));
  for (const line of own) {
    // With no word of error, only the program's last word can be its complaint. What stands above is banner and log.
    const rating = rate(line, own.length === 1 || (!isInCode && line === own.at(-1)));
    if (!rating || [...explained].some((known) => known.endsWith(line)) || isAbout(line, task.files)) continue;
    const phrase = stablePhrase(line, task.operands);
    const id = phrase?.toLowerCase();
    const isAboutOperand = task.operands.some((operand) => quotes(line, operand));
    if (phrase && id && !causes.has(id)) causes.set(id, { id, phrase, line, isAboutOperand, ...rating });
  }
  return { causes: [...causes.values()].sort((a, b) => b.weight - a.weight).slice(0, MAX_CAUSES), isInCode };
}

function rate(line: string, isLastWord: boolean): Pick<Cause, 'kind' | 'weight'> | undefined {
  // A test may be named anything, and advises nobody.
  if (isOf(line, 'test')) return { kind: 'code', weight: WEIGHTS.symptom };
  if (ADVICE.test(line)) return { kind: 'other', weight: WEIGHTS.advice };
  if (CODE_FAULT.test(line)) return { kind: 'code', weight: WEIGHTS.symptom };
  if ((ERROR_WORDS.test(line) || OBJECTION.test(line)) && line.length <= MAX_COMPLAINT_LENGTH)
    return { kind: 'other', weight: WEIGHTS.error };
  return isLastWord ? { kind: 'other', weight: WEIGHTS.symptom } : undefined;
}

function isOf(line: string, ...kinds: LineKind[]): boolean {
  return kinds.includes(kindOf(line));
}

function isGeneric(line: string): boolean {
  return (
    isOf(line, 'tally', 'verdict', 'trace', 'passed') || GENERIC.test(line) || SYNOPSIS.test(line) || BANNER.test(line)
  );
}

function isAbout(line: string, files: ReadonlySet<string>): boolean {
  return files.size > 0 && (line.match(/[\w.-]+\.[a-z]{1,5}\b/gi) ?? []).some((name) => files.has(name));
}

/** The longest stretch of a line that should read the same next time, if that is enough to know the failure by. */
function stablePhrase(line: string, operands: readonly string[]): string | undefined {
  let longest = '';
  let start = 0;
  for (const { 0: word, index } of line.matchAll(/\S+/g)) {
    const end = index + word.length;
    if (VOLATILE_WORD.test(word) || operands.some((operand) => word.includes(operand))) start = end;
    else if (end - start <= MAX_PHRASE_LENGTH && end - start > longest.length) longest = line.slice(start, end);
  }
  const phrase = longest.trim();
  return phrase.length >= MIN_PHRASE_LENGTH && phrase.includes(' ') && !LABEL.test(phrase) ? phrase : undefined;
}

/** Words that many commands may meet for many reasons. They say something only together with the command. */
export function isGeneral({ kind, phrase, isAboutOperand }: Cause): boolean {
  return (
    isAboutOperand === true ||
    (kind === 'usage' && !phrase.includes('-')) ||
    kind === 'timeout' ||
    kind === 'no-tests' ||
    kind === 'code' ||
    (kind === 'path' && !phrase.includes(':')) ||
    SYSTEM_MESSAGE.test(phrase)
  );
}
