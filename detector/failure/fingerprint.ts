import * as z from 'zod/mini';
import { type Digest, type Digester, digestSchema } from '../../config/index.ts';
import { firstAndLast } from '../../text/index.ts';
import { flag } from '../signature.ts';
import type { OutputLine } from './line-kinds.ts';
import { natureOf, READINESS } from './nature.ts';
import { normaliseLine } from './normalise.ts';
import { outputLines } from './output-lines.ts';
import { weighLines } from './read.ts';
import { ABSENT_UNNAMED, ERROR_WORDS } from './wordings.ts';

/** Of each weight. The first and the last are kept, as `head` and `tail` would. */
const MAX_PARTS = 12;
/** Parts are only ever compared within one window. */
const PART_LENGTH = 6;
/** In characters: what is read of a success's output, at its end. */
const ROUTINE_LENGTH = 1000;

export const partsSchema = z.optional(z.array(digestSchema));

export type Parts = z.infer<typeof partsSchema>;

/** A failure as digests of its lines, so that two can be more or less alike. */
export const symptomsSchema = z.object({
  tests: partsSchema,
  errors: partsSchema,
  details: partsSchema,
  /** Only in windows that an earlier release wrote. */
  values: partsSchema,
  /** How many tests or errors the tool's summary counts. */
  count: z.optional(z.number()),
  /** How many tests it counts as passed. */
  passed: z.optional(z.number()),
  /** How many failed tests and diagnostics the output shows, repeats included. */
  shown: z.optional(z.number()),
  cause: z.optional(digestSchema),
  /** The kind of work that was killed at the time limit. */
  timeout: z.optional(digestSchema),
  readiness: z.optional(z.enum(READINESS)),
  isLasting: flag,
  isOpaque: flag,
  isSilent: flag,
});

export type Symptoms = z.infer<typeof symptomsSchema>;

export interface Fingerprint {
  /** One digest of all its telling lines. */
  failure: Digest;
  symptoms: Symptoms;
}

export interface Circumstances {
  /** What was asked for, where an error's words leave that out. */
  subject: string;
  /** Paths inside it are the same whether written in full or not. */
  folder: string;
  /** A shell's line, which a tool may quote back. */
  command: string;
}

const TEST_MARK = /^(?:[×✕✖●] |✘ \[fail\]: |FAIL(?:ED|:)? +|ERROR:? |--- FAIL: |not ok \d+ (?:- )?|test |\d+\) )/;
const TEST_END = / \(?<duration> ?\)?$|(?: \.\.\.)? FAILED$/;
const FAILED_COUNT = /(\d+) (?:\w+ )?(?:fail|error)|(?:fail\w*|errors)[ =:]+([1-9]\d*)/i;
const PASSED_COUNT = /(\d+) pass/;

export function fingerprint(
  output: OutputLine[],
  { subject, folder, command }: Circumstances,
  digest: Digester,
): Fingerprint & { isAbsent: boolean } {
  const { tests, errors, details, isOpaque } = weighLines(output);
  const masked = (lines: OutputLine[]): string[] => [...new Set(lines.map(({ text }) => normaliseLine(text)))];
  const isOwn = (text: string): boolean => !command.includes(text.replace(/^\W+/, ''));
  const named = masked(tests).map((text) => text.replace(TEST_MARK, '').replace(TEST_END, ''));
  const said = masked(errors).map((text) => (ABSENT_UNNAMED.test(text) ? `${subject}: ${text}` : text));
  // When even the last word is in the command, its lines are printed and not quoted, and any of them may come last.
  const isPrinted = isOpaque && said.length > 0 && !said.some(isOwn);
  const around = firstAndLast(masked(details), MAX_PARTS).filter((text) => isPrinted || isOwn(text));
  const tally = output.findLast(({ kind }) => kind === 'tally')?.text ?? '';
  const told = tests.length > 0 ? said : [...said, ...around];
  const { cause, readiness, isLasting, isAbsent } = natureOf(firstAndLast(told, MAX_PARTS), folder);
  return {
    failure: digest([...named, ...said, ...around, normaliseLine(tally)].toSorted().join('\n') || subject),
    isAbsent: isAbsent && tests.length === 0,
    symptoms: {
      tests: partsOf(named.map(testName), digest),
      errors: partsOf(said.length > 1 ? firstAndLast(said, MAX_PARTS).filter(isOwn) : said, digest),
      details: partsOf([...around, ...named.filter((text) => text.includes(' - '))], digest),
      count: numberIn(tally, FAILED_COUNT),
      passed: numberIn(tally, PASSED_COUNT),
      shown: output.filter(({ kind }) => kind === 'error' || kind === 'test').length || undefined,
      cause: cause === undefined ? undefined : digest(cause),
      readiness: tests.length > 0 ? undefined : readiness,
      isLasting: isLasting || undefined,
      isOpaque: isOpaque || undefined,
      isSilent: output.length === 0 || undefined,
    },
  };
}

/** The lines of a success that read like errors. In a failure they say nothing. */
export function routineErrors(output: string, digest: Digester): Parts {
  const lines = outputLines(output.slice(-ROUTINE_LENGTH)).filter((line) => ERROR_WORDS.test(line));
  return partsOf(lines.map(normaliseLine), digest);
}

export function partsOf(texts: string[], digest: Digester): Parts {
  const kept = firstAndLast([...new Set(texts)], MAX_PARTS);
  return kept.length > 0 ? kept.map((text) => digest(text).slice(0, PART_LENGTH) as Digest) : undefined;
}

/** A runner names a test in its list and again, with its suites, above the details. */
function testName(name: string): string {
  return (name.includes('::') ? name.split(' - ')[0] : name.split(/ [>›] /).at(-1)) ?? name;
}

function numberIn(tally: string, pattern: RegExp): number | undefined {
  const match = pattern.exec(tally);
  return match ? Number(match[1] ?? match[2]) : undefined;
}
