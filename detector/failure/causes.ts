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
  /** The fuller phrase that this one was cut from. It comes and goes with that one. */
  within?: string;
}

export const WEIGHTS = { known: 4, advice: 3, error: 2, symptom: 1 } as const;

const MAX_OUTPUT_LENGTH = 16 * 1024;
const MAX_LINES = 160;
const MAX_CAUSES = 8;
const MIN_PHRASE_LENGTH = 12;
const MAX_PHRASE_LENGTH = 100;
/** A longer line is data, such as a file's text in a diff, unless it opens as an error does. */
const MAX_COMPLAINT_LENGTH = 300;
const OPENS_WITH_ERROR = /^\S{0,80}(?:error|exception)\S{0,12}: |^(?:unable|failed|cannot|could not) /i;

/** Like noise and stack frames, quoted source, usage text and warnings mention errors without being one. */
const QUOTED =
  /^(?:\d+ \d+ ?[|│]|File "|raise |throw |ok\s|(?:npm )?warn(?:ing)?\b(?!\])|\. +\| +WARN|[+-] |--?[a-z]\S* |[>$] |(?:code|url|path|requireStack): ['"[{]|time=|Requirement already|\(Use `node)/i;
/** A reason under its heading, marked as an echoed command is. */
const NESTED_SENTENCE = /^> [A-Z][a-z]+ [a-z]+ /;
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
const QUOTED_NAME = /(?<!\S)(?:'[^']{1,200}'|"[^"]{1,200}"|`[^`]{1,200}`)\S*/g;
/** A few words that only lead up to what went wrong. One that objects will do when nothing else is left. */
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

type Rating = Pick<Cause, 'kind' | 'weight'>;

const NO_TASK: TaskWords = { files: new Set(), operands: [] };

/** The lines of a failure's output that may name its cause. */
export function readCauses(output: string, task: TaskWords = NO_TASK): Reading {
  const lines = firstAndLast(outputLines(headAndTail(output, MAX_OUTPUT_LENGTH)), MAX_LINES).filter(
    (line) => (!QUOTED.test(line) || NESTED_SENTENCE.test(line)) && !isOf(line, 'noise', 'frame'),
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
    const rating = rate(line, own.length === 1 || (!isInCode && line === own.at(-1)), lines.length === 1);
    if (!rating) continue;
    const files = filesIn(line, task.files);
    const isAboutCode = files.some((name) => rating.kind === 'code' || line.split(' ', 1)[0]?.includes(name));
    if (isAboutCode || [...explained].some((known) => known.endsWith(line))) continue;
    for (const cause of causesIn(line, rating, [...task.operands, ...files]))
      if (!causes.has(cause.id)) causes.set(cause.id, cause);
  }
  return { causes: [...causes.values()].sort((a, b) => b.weight - a.weight).slice(0, MAX_CAUSES), isInCode };
}

/** A line by its phrase, and again without the names that it quotes. Which of the two recurs is for the evidence to say. */
function causesIn(line: string, rating: Rating, operands: readonly string[]): Cause[] {
  const isVolatile = (word: string): boolean => VOLATILE_WORD.test(word) || operands.some((one) => word.includes(one));
  const phrase = stablePhrase(line, isVolatile);
  if (!phrase) return [];
  const isAboutOperand = LABEL.test(phrase) || operands.some((operand) => quotes(line, operand));
  const cause = { id: phrase.toLowerCase(), phrase, line, isAboutOperand, ...rating };
  const bare = stablePhrase(line.replace(QUOTED_NAME, '…'), isVolatile);
  if (!bare || bare === phrase || rating.weight === WEIGHTS.symptom) return [cause];
  return [
    cause,
    { ...cause, id: bare.toLowerCase(), phrase: bare, within: phrase, isAboutOperand: true, weight: WEIGHTS.symptom },
  ];
}

function rate(line: string, isLastWord: boolean, isOnlyWord: boolean): Rating | undefined {
  // A test may be named anything, and advises nobody.
  if (isOf(line, 'test')) return { kind: 'code', weight: WEIGHTS.symptom };
  if (ADVICE.test(line)) return { kind: 'other', weight: WEIGHTS.advice };
  if (CODE_FAULT.test(line)) return { kind: 'code', weight: WEIGHTS.symptom };
  if (line.length <= MAX_COMPLAINT_LENGTH ? isOnlyWord || objects(line) : OPENS_WITH_ERROR.test(line))
    return { kind: 'other', weight: WEIGHTS.error };
  return isLastWord ? { kind: 'other', weight: WEIGHTS.symptom } : undefined;
}

function objects(text: string): boolean {
  return ERROR_WORDS.test(text) || OBJECTION.test(text);
}

function isOf(line: string, ...kinds: LineKind[]): boolean {
  return kinds.includes(kindOf(line));
}

function isGeneric(line: string): boolean {
  return (
    isOf(line, 'tally', 'verdict', 'trace', 'passed') || GENERIC.test(line) || SYNOPSIS.test(line) || BANNER.test(line)
  );
}

function filesIn(line: string, files: ReadonlySet<string>): string[] {
  return files.size > 0 ? (line.match(/[\w.-]+\.[a-z]{1,5}\b/gi) ?? []).filter((name) => files.has(name)) : [];
}

/** Of the stretches of a line that should read the same next time, the longest that complains, or else the longest. */
function stablePhrase(line: string, isVolatile: (word: string) => boolean): string | undefined {
  const stretches = [''];
  let start = 0;
  for (const { 0: word, index } of line.matchAll(/\S+/g)) {
    const end = index + word.length;
    if (isVolatile(word)) start = end;
    if (start === end) stretches.push('');
    else if (end - start <= MAX_PHRASE_LENGTH) stretches[stretches.length - 1] = line.slice(start, end).trim();
  }
  const usable = stretches
    .filter((phrase) => phrase.length >= MIN_PHRASE_LENGTH && phrase.includes(' '))
    .sort((a, b) => b.length - a.length);
  const whole = usable.filter((phrase) => !LABEL.test(phrase));
  return whole.find(objects) ?? whole[0] ?? usable.find((label) => OBJECTION.test(label));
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
