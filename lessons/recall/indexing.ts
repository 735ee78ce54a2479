import {
  contentHash,
  type Lesson,
  type LessonHome,
  mayHideGuard,
  outlineOf,
  type Row,
  readLessonFile,
} from '../file/index.ts';
import type { FailedCall } from './match.ts';

/** Together well within the 5 s that an agent gives a hook. */
const READING_MS = 1500;
const PARSING_MS = 700;
/** Done however late it is, so that every step gets somewhere. */
const MIN_FILES = 20;

/** What the front matter of a lesson for the brief says, and that of a guard. */
const NEEDED_FIRST = ['always', 'true'];

/** The milliseconds that are left for each half of the work. */
export type Allowance = Record<'reading' | 'parsing', number>;

export interface StaleFile {
  name: string;
  path: string;
  stamp: number;
  before?: Row;
}

interface Indexing {
  home: LessonHome;
  /** For team lessons, the hashes of those that may be parsed. */
  trusted?: ReadonlySet<string>;
  failures?: readonly FailedCall[];
  allowance: Allowance;
}

export function oneStep(): Allowance {
  return { reading: READING_MS, parsing: PARSING_MS };
}

/**
 * Rows for as many of the files as the allowance has time for. Reading is quick and YAML is slow, so all are read
 * first, and those that the failures are likely to need are parsed first.
 */
export async function indexFiles(files: readonly StaleFile[], indexing: Indexing): Promise<Row[]> {
  const { home, trusted, failures, allowance } = indexing;
  const rows: Row[] = [];
  const unparsed: (StaleFile & { text: string; relevance: number })[] = [];
  let wanted: Set<string> | undefined;
  for (const file of within(allowance, 'reading', files)) {
    const text = tryRead(file.path, home);
    const row = rowWithoutParsing(file, text, trusted);
    if (row) rows.push(row);
    else if (text !== undefined) {
      wanted ??= wantedWords(failures);
      unparsed.push({ ...file, text, relevance: wordsInCommon(text, wanted) });
    }
  }
  if (unparsed.length === 0) return rows;
  const { readLesson } = await import('../file/lazy.ts');
  unparsed.sort((a, b) => b.relevance - a.relevance);
  for (const { name, stamp, path, text } of within(allowance, 'parsing', unparsed)) {
    rows.push(rowOf([name, stamp, contentHash(text)], readLesson(text, path).lesson));
  }
  return rows;
}

/** `unloop lessons list` says what is wrong with a file; a hook passes over it. */
export function tryRead(file: string, home: LessonHome): string | undefined {
  try {
    return readLessonFile(file, home);
  } catch {
    return undefined;
  }
}

function* within<T>(allowance: Allowance, half: keyof Allowance, items: readonly T[]): Generator<T> {
  const end = Date.now() + allowance[half];
  for (const [done, item] of items.entries()) {
    if (done >= MIN_FILES && Date.now() > end) break;
    yield item;
  }
  allowance[half] = end - Date.now();
}

function rowWithoutParsing(
  { name, stamp, before }: StaleFile,
  text: string | undefined,
  trusted: Indexing['trusted'],
): Row | undefined {
  if (text === undefined) return [name, 0, '', null, null];
  if (!trusted && !before) return undefined;
  const hash = contentHash(text);
  if (trusted && !trusted.has(hash))
    return outlineOf(text).frontMatter ? [name, stamp, hash] : [name, stamp, hash, null, null];
  if (before?.[2] !== hash || before[3] === undefined || mayHideGuard(before)) return undefined;
  const [, , ...content] = before;
  return [name, stamp, ...content];
}

function rowOf(start: [string, number, string], lesson: Lesson | undefined): Row {
  if (!lesson) return [...start, null, null];
  const { name, description, when, guard, unless, verified, promoted, origin, proof, pinned, extra } = lesson;
  const summary = { name, description, when, guard, unless, verified, promoted };
  const hasOwnKeys = Object.keys(extra?.keys ?? {}).length > 0;
  // Without `rest`, release 0.1.0 reads a guard's file for itself, and so keeps the keys that it does not know.
  return [...start, summary, hasOwnKeys || guard || unless ? null : { origin, proof, pinned }];
}

export function wantedWords(failures: Indexing['failures']): Set<string> {
  return new Set(failures?.flatMap(({ command = '', output }) => wordsOf(`${command} ${output}`)) ?? NEEDED_FIRST);
}

/** Counts the words of each value in the front matter that has no others. It only sets an order, so it may be rough. */
export function wordsInCommon(text: string, wanted: ReadonlySet<string>): number {
  return text
    .slice(0, text.indexOf('\n---', 1))
    .split(/^ *\w+:|["\n[\]]|', *'/m)
    .map(wordsOf)
    .reduce((count, words) => count + (words.every((word) => wanted.has(word)) ? words.length : 0), 0);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\w\u0080-\uffff]+/g) ?? [];
}
