import * as z from 'zod/mini';
import { type Digest, type Digester, digestSchema } from '../../config/index.ts';
import { firstAndLast } from '../../text/index.ts';
import { flag } from '../signature.ts';
import { causeOf, hasTimedOut, isLasting, READINESS, readinessOf } from './cause.ts';
import type { LineKind, OutputLine } from './formats.ts';
import { normaliseLine } from './normalise.ts';
import { isKnownFormat, tellingLines } from './read.ts';
import { ERROR_WORDS } from './verdict.ts';

/** Of each kind. The first and the last are kept, as `head` and `tail` would. */
export const MAX_PARTS = 12;
/** Parts are only ever compared within one window. */
const PART_LENGTH = 6;

/** Too short to name anything, or only a word that something failed. */
const CLOSES_ANY_FAILURE = /^.{0,23}$|(?:failed|(?:code|status):? \d+)\W{0,2}$/i;
/** The same words for every address that is tried. */
const UNNAMED_NOT_FOUND =
  /^\W{0,2}(?:error:? )?(?:(?:HTTP )?404:? )?not found\W{0,2}$|(?:returned error:|status code) 404|^[^/]*(?:404\W+not found|not found \(HTTP 404\))\W*$|"message": ?"not found"/i;

const partsSchema = z.optional(z.array(digestSchema));

/** A failure in parts, so that a filtered or cut view of it can be matched with the whole. */
export const symptomsSchema = z.object({
  tests: partsSchema,
  errors: partsSchema,
  values: partsSchema,
  /** How many tests or errors the tool's summary counts. */
  count: z.optional(z.number()),
  /** How many tests it counts as passed. */
  passed: z.optional(z.number()),
  /** How many error lines the output shows, repeats included. In no known format, any line may be one. */
  shown: z.optional(z.number()),
  cause: z.optional(digestSchema),
  /** The kind of work that was killed at the time limit. */
  timeout: z.optional(digestSchema),
  readiness: z.optional(z.enum(READINESS)),
  /** No wait will cure it. */
  isLasting: flag,
  /** In no known format: any line may be the one that tells progress. */
  isOpaque: flag,
  isSilent: flag,
});

export interface Fingerprint {
  failure: Digest;
  symptoms: z.infer<typeof symptomsSchema>;
}

export interface Circumstances {
  /** What the failure is about, where its words leave that out. */
  subject: string;
  /** Paths inside it are the same whether written in full or not. */
  folder: string;
  /** What kind of work it was, should it have timed out. */
  work: string;
  /** The line's own `timeout` ended it. */
  hitOwnLimit?: boolean;
}

const TEST_MARK = /^(?:[×✕✖●] |✘ \[fail\]: |FAIL(?:ED|:)? +|ERROR:? |--- FAIL: |not ok \d+ (?:- )?|test |---- |\d+\) )/;
const TEST_END = / \(?<duration> ?\)?$| \.\.\. FAILED$| stdout ----$| FAILED(?: +\[.*)?$/;
const FAILED_COUNT = /(\d+) (?:tests? )?(?:fail|error|previous error)|(?:fail|failures|errors)[ =:]{1,2}(\d+)/i;
const PASSED_COUNT = /(\d+) passed/;

export function fingerprint(output: OutputLine[], circumstances: Circumstances, digest: Digester): Fingerprint {
  const { subject, folder, work, hitOwnLimit } = circumstances;
  const isKnown = isKnownFormat(output);
  const lines = tellingLines(output).map(({ kind, text }) => ({ kind, text: normaliseLine(text) }));
  const ofKind = (...kinds: (LineKind | undefined)[]): string[] =>
    lines.filter(({ kind }) => kinds.includes(kind)).map(({ text }) => text);
  const parts = (texts: string[]): Digest[] | undefined => {
    const kept = firstAndLast([...new Set(texts)], MAX_PARTS);
    return kept.length > 0 ? kept.map((text) => digest(subject + text).slice(0, PART_LENGTH) as Digest) : undefined;
  };

  const texts = lines.map(({ text }) => text);
  const raw = output.map(({ text }) => text);
  const said = isKnown ? ofKind('error', 'message') : complaintsIn(ofKind(undefined, 'message', 'value'));
  const errors = said.filter((text) => !UNNAMED_NOT_FOUND.test(text));
  const cause = causeOf(isKnown ? errors : subject ? raw.map((text) => `${subject}: ${text}`) : raw, folder);
  const summary = ofKind('summary').findLast((text) => !/^Test (?:Files|Suites)/.test(text)) ?? '';
  return {
    failure: digest([subject, ...(isKnown ? texts.map(unnumbered) : [...new Set(texts)]).toSorted()].join('\n')),
    symptoms: {
      tests: parts(ofKind('test').map(testName)),
      errors: parts(errors),
      values: parts(ofKind('value')),
      count: numberIn(summary, FAILED_COUNT),
      passed: numberIn(summary, PASSED_COUNT),
      shown: (isKnown ? ofKind('error') : lines).length || undefined,
      cause: cause === undefined ? undefined : digest(cause),
      timeout: hitOwnLimit || hasTimedOut(raw) ? digest(work) : undefined,
      readiness: output.some(({ kind }) => kind === 'test') ? undefined : readinessOf(texts),
      isLasting: isLasting(texts) || undefined,
      isOpaque: !isKnown || undefined,
      isSilent: lines.length === 0 || undefined,
    },
  };
}

/** Failures are numbered in the order that they happened to run. */
function unnumbered(line: string): string {
  return line.replace(/^\d+\) /, '');
}

function complaintsIn(lines: string[]): string[] {
  const complaints = lines.filter((text) => ERROR_WORDS.test(text) && !CLOSES_ANY_FAILURE.test(text));
  return complaints.length > 0 ? complaints : lines;
}

/** A runner names a test in its list and again, with its suites, above the details. */
function testName(line: string): string {
  const name = line.replace(TEST_MARK, '').replace(TEST_END, '');
  return name.includes('::') ? (name.split(' - ')[0] ?? name) : (name.split(/ [>›] /).at(-1) ?? name);
}

function numberIn(summary: string, pattern: RegExp): number | undefined {
  const match = pattern.exec(summary);
  return match ? Number(match[1] ?? match[2]) : undefined;
}
