import { lstatSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import * as z from 'zod/mini';
import { isJsonObject } from '../config/json.ts';
import { VERSION } from '../config/runtime.ts';
import { type Document, type Format, openDocument } from '../store/document.ts';
import { logError } from '../store/error-log.ts';
import { outlineOf, sectionText } from './file/outline.ts';
import { lessonFileNames, lessonFolder, type Place, readLessonFile, stateFolder } from './homes.ts';
import { contentHash, type FrontMatter, LESSON_HOMES, type Lesson, type LessonHome } from './lesson.ts';
import { trustedHashes } from './trust.ts';

/** A second write within one tick of the file system's clock would leave the stamp as it is. */
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2000;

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
const schema = z.lazy(() => z.object({ builtBy: z.string(), rows: rowsSchema }));
type Index = z.infer<typeof schema>;
const format: Format<Index> = { version: 1, schema, empty: () => ({ builtBy: '', rows: [] }) };

/** Spares the service parsing an unchanged index on every failure. */
const lastRead = new Map<LessonHome, { file: string; stamp: number; rows: Map<string, Row> }>();

/** The triggers of all lessons, from an index. Each file is checked by its stat, and read only if that has changed. */
export async function openCatalog(place: Place): Promise<Catalog> {
  const catalog: Catalog = { entries: [], waiting: [] };
  for (const home of LESSON_HOMES) {
    try {
      await addHome(catalog, place, home);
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

async function addHome(catalog: Catalog, place: Place, home: LessonHome): Promise<void> {
  const fileNames = lessonFileNames(place, home);
  if (fileNames.length === 0) return;
  const folder = lessonFolder(place, home) + sep;
  const index = openDocument(format, join(stateFolder(place, home), 'cache', `${home}-lessons.json`));
  const known = knownRows(index, home);
  const trusted = home === 'team' ? trustedHashes(place) : undefined;

  const rows: Row[] = [];
  const names = new Set<string>();
  let hasChanged = known.size !== fileNames.length;
  for (const fileName of fileNames) {
    const file = folder + fileName;
    const stamp = stampOf(file, home);
    const before = known.get(fileName);
    const isCurrent = before && stamp && before[1] === stamp && isSettled(before, trusted);
    const row = isCurrent ? before : await readRow([fileName, stamp], file, home, before, trusted);
    hasChanged ||= !isCurrent && JSON.stringify(row) !== JSON.stringify(before);
    rows.push(row);
    const summary = row[3];
    if (summary === undefined) catalog.waiting.push(row[2]);
    if (!summary || names.has(summary.name)) continue;
    names.add(summary.name);
    const { name, description, when, verified, promoted } = summary;
    catalog.entries.push({ home, file, hash: row[2], name, description, when, verified, promoted });
  }
  if (hasChanged) index.update((data) => Object.assign(data, { builtBy: VERSION, rows }));
}

function knownRows(index: Document<Index>, home: LessonHome): ReadonlyMap<string, Row> {
  const stamp = stampOf(index.file, home);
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

/** Zero when the stat cannot vouch for the content. It is compared with the real clock, as file times are. */
function stampOf(file: string, home: LessonHome): number {
  try {
    const { ctimeMs, mtimeMs, size } = home === 'team' ? lstatSync(file) : statSync(file);
    const tick = ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
    return Math.abs(Date.now() - ctimeMs) < tick ? 0 : Math.floor(ctimeMs + mtimeMs) + size;
  } catch {
    return 0;
  }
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
