import { join, sep } from 'node:path';
import * as z from 'zod/mini';
import { isJsonObject } from '../config/json.ts';
import { VERSION } from '../config/runtime.ts';
import { type Document, type Format, openDocument } from '../store/document.ts';
import { logError } from '../store/error-log.ts';
import { stamper } from '../store/file-stamp.ts';
import { outlineOf, sectionText } from './file/outline.ts';
import { lessonFileNames, lessonFolder, type Place, readLessonFile, stateFolder } from './homes.ts';
import { contentHash, type FrontMatter, LESSON_HOMES, type Lesson, type LessonHome, type Trigger } from './lesson.ts';
import type { Failure } from './match.ts';
import { openSieve } from './sieve.ts';
import { trustedHashes } from './trust.ts';

type Summary = Pick<FrontMatter, 'name' | 'description' | 'when' | 'verified' | 'promoted'>;

/** `summary` is null for a file that is no lesson, and absent while a team lesson awaits trust. */
type Row = [fileName: string, stamp: number, hash: string, summary?: Summary | null];

export interface CatalogEntry extends Summary {
  home: LessonHome;
  file: string;
  hash: string;
}

export type RecallableLesson = CatalogEntry & Pick<Lesson, 'fix' | 'avoid' | 'facts' | 'drift'>;

export interface Catalog {
  /** The lessons in force, the most specific home first. */
  entries: CatalogEntry[];
  /** Hashes of the team lessons that await trust. */
  waiting: string[];
}

// Checked by hand: a schema would take longer over a thousand rows than all the rest of a recall.
const rowsSchema = z.custom<Row[]>((rows) => Array.isArray(rows) && rows.every(isRow));
const schema = z.object({ builtBy: z.string(), rows: rowsSchema });
type Index = z.infer<typeof schema>;
const format: Format<Index> = { version: 1, schema, empty: () => ({ builtBy: '', rows: [] }) };

/** Spares the service parsing an unchanged index on every failure. */
const lastRead = new Map<LessonHome, { file: string; stamp: number; rows: Map<string, Row> }>();

/**
 * The triggers of all lessons, from an index. Each file is checked by its stat, and read only if that has changed.
 * Given failures, it may leave out lessons that match none of them.
 */
export async function openCatalog(place: Place, failures?: readonly Failure[]): Promise<Catalog> {
  const catalog: Catalog = { entries: [], waiting: [] };
  for (const home of LESSON_HOMES) {
    try {
      await addHome(catalog, place, home, failures);
    } catch (error) {
      logError(place.home, `${home} lessons`, error);
    }
  }
  return catalog;
}

/** Undefined when the file is no longer the one that was indexed, and so perhaps not the one that was trusted. */
export function loadEntry(entry: CatalogEntry): RecallableLesson | undefined {
  const text = tryRead(entry.file, entry.home);
  if (text === undefined || contentHash(text) !== entry.hash) return undefined;
  const outline = outlineOf(text);
  const [fix = '', avoid, facts, drift] = (['fix', 'avoid', 'facts', 'drift'] as const).map((name) =>
    sectionText(outline, name),
  );
  return { ...entry, fix, avoid, facts, drift };
}

async function addHome(catalog: Catalog, place: Place, home: LessonHome, failures?: readonly Failure[]): Promise<void> {
  const fileNames = lessonFileNames(place, home);
  if (fileNames.length === 0) return;
  const folder = lessonFolder(place, home) + sep;
  const cacheFile = (name: string): string => join(stateFolder(place, home), 'cache', `${home}-${name}.json`);
  const stampOf = stamper(home === 'team' ? 'lstat' : 'stat');
  const stamps = fileNames.map((fileName) => stampOf(folder + fileName));
  // Which team lessons count depends on trust, which no stamp shows.
  const sieve = failures && home !== 'team' ? openSieve(cacheFile('keywords'), fileNames, stamps) : undefined;
  if (failures && sieve?.rulesOut(failures)) return;

  const index = openDocument(format, cacheFile('lessons'));
  const known = knownRows(index, home);
  const trusted = home === 'team' ? trustedHashes(place) : undefined;
  const rows: Row[] = [];
  let hasChanged = known.size !== fileNames.length;
  for (const fileName of fileNames) {
    const stamp = stamps[rows.length] ?? 0;
    const before = known.get(fileName);
    const isCurrent = before && stamp && before[1] === stamp && isSettled(before, trusted);
    const row = isCurrent ? before : await readRow([fileName, stamp], folder + fileName, home, before, trusted);
    hasChanged ||= !isCurrent && JSON.stringify(row) !== JSON.stringify(before);
    rows.push(row);
  }
  addRows(catalog, rows, home, folder);
  if (hasChanged) index.update((data) => Object.assign(data, { builtBy: VERSION, rows }));
  if (sieve && rows.every((row) => row[1] !== 0)) sieve.renew(() => rows.flatMap(triggerOf));
}

function addRows(catalog: Catalog, rows: readonly Row[], home: LessonHome, folder: string): void {
  const names = new Set<string>();
  for (const row of rows) {
    const summary = row[3];
    if (summary === undefined) catalog.waiting.push(row[2]);
    if (!summary || names.has(summary.name)) continue;
    names.add(summary.name);
    const { name, description, when, verified, promoted } = summary;
    catalog.entries.push({ home, file: folder + row[0], hash: row[2], name, description, when, verified, promoted });
  }
}

function triggerOf(row: Row): Trigger[] {
  const when = row[3]?.when;
  return when && when !== 'always' ? [when] : [];
}

function knownRows(index: Document<Index>, home: LessonHome): ReadonlyMap<string, Row> {
  const stamp = stamper('stat')(index.file);
  const last = lastRead.get(home);
  if (stamp && last?.stamp === stamp && last.file === index.file) return last.rows;
  const stored = index.read();
  const rows = new Map<string, Row>();
  if (stored.builtBy === VERSION) for (const row of stored.rows) rows.set(row[0], row);
  lastRead.set(home, { file: index.file, stamp, rows });
  return rows;
}

/** Whether a row still agrees with the user's trust, which the index never stands in for. */
function isSettled(row: Row, trusted: Set<string> | undefined): boolean {
  return row[3] === null || (row[3] !== undefined) === (trusted?.has(row[2]) ?? true);
}

async function readRow(
  start: [fileName: string, stamp: number],
  file: string,
  home: LessonHome,
  before: Row | undefined,
  trusted: Set<string> | undefined,
): Promise<Row> {
  const text = tryRead(file, home);
  if (text === undefined) return [start[0], 0, '', null];
  const hash = contentHash(text);
  if (trusted && !trusted.has(hash)) return outlineOf(text).frontMatter ? [...start, hash] : [...start, hash, null];
  if (before?.[2] === hash && before[3] !== undefined) return [...start, hash, before[3]];
  const { lesson } = (await import('./file/parse.ts')).readLesson(text, file);
  if (!lesson) return [...start, hash, null];
  const { name, description, when, verified, promoted } = lesson;
  return [...start, hash, { name, description, when, verified, promoted }];
}

/** `unloop lessons list` says what is wrong with a file; a hook passes over it. */
function tryRead(file: string, home: LessonHome): string | undefined {
  try {
    return readLessonFile(file, home);
  } catch {
    return undefined;
  }
}

function isRow(row: unknown): boolean {
  if (!Array.isArray(row) || typeof row[2] !== 'string') return false;
  const summary: unknown = row[3];
  if (!isJsonObject(summary)) return summary === undefined || summary === null;
  const { name, description, when } = summary;
  const hasTrigger =
    when === 'always' || (isJsonObject(when) && Array.isArray(when.commands) && Array.isArray(when.errors));
  return hasTrigger && typeof name === 'string' && typeof description === 'string';
}
