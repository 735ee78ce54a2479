import { sep } from 'node:path';
import { logError, stamper } from '../../store/index.ts';
import {
  cacheFile,
  contentHash,
  LESSON_HOMES,
  type Lesson,
  type LessonHome,
  lessonFileNames,
  lessonFolder,
  mayHideGuard,
  outlineOf,
  type Place,
  type Row,
  readRows,
  type Summary,
  sectionText,
  type Trigger,
  trustedHashes,
  writeRows,
} from '../file/index.ts';
import { type Allowance, indexFiles, oneStep, type StaleFile, tryRead } from './indexing.ts';
import { openKeywordFilter } from './keyword-filter.ts';
import type { FailedCall } from './match.ts';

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
  /** False when there was no time to index every new or changed file. Later events go on with it. */
  isWhole: boolean;
}

interface Query {
  failures?: readonly FailedCall[];
  allowance: Allowance;
}

/** Each event has a place of its own, so that all of its steps share one allowance. */
const allowances = new WeakMap<Place, Allowance>();

/**
 * The triggers of all lessons, from an index. Each file is checked by its stat, and read only if that has changed, for
 * as long as a hook can afford. Given failures, it may leave out lessons that match none of them.
 */
export function openCatalog(place: Place, failures?: readonly FailedCall[]): Promise<Catalog> {
  const allowance = allowances.get(place) ?? oneStep();
  allowances.set(place, allowance);
  return readCatalog(place, { failures, allowance });
}

/** Takes as long as it needs, so it is not for a hook. */
export function openWholeCatalog(place: Place): Promise<Catalog> {
  return readCatalog(place, { allowance: { reading: Infinity, parsing: Infinity } });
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

async function readCatalog(place: Place, query: Query): Promise<Catalog> {
  const catalog: Catalog = { entries: [], waiting: [], isWhole: true };
  for (const home of LESSON_HOMES) {
    try {
      await addHome(catalog, place, home, query);
    } catch (error) {
      logError(place.home, `${home} lessons`, error);
    }
  }
  return catalog;
}

async function addHome(catalog: Catalog, place: Place, home: LessonHome, query: Query): Promise<void> {
  const { failures } = query;
  const fileNames = lessonFileNames(place, home);
  if (fileNames.length === 0) return;
  const folder = lessonFolder(place, home) + sep;
  const stampOf = stamper(home === 'team' ? 'lstat' : 'stat');
  const stamps = fileNames.map((fileName) => stampOf(folder + fileName));
  // Which team lessons count depends on trust, which no stamp shows.
  const keywordFilter =
    failures && home !== 'team' ? openKeywordFilter(cacheFile(place, home, 'keywords'), fileNames, stamps) : undefined;
  if (failures && keywordFilter?.rulesOut(failures)) return;

  const known = readRows(place, home);
  const trusted = home === 'team' ? trustedHashes(place) : undefined;
  const stale: StaleFile[] = [];
  for (const [index, name] of fileNames.entries()) {
    const [stamp = 0, before] = [stamps[index], known.get(name)];
    const isCurrent = before && stamp && before[1] === stamp && isSettled(before, trusted) && !mayHideGuard(before);
    if (!isCurrent) stale.push({ name, path: folder + name, stamp, before });
  }
  const fresh = new Map((await indexFiles(stale, { ...query, home, trusted })).map((row) => [row[0], row]));
  const skipped = new Set(stale.map(({ name }) => name).filter((name) => !fresh.has(name)));
  const rows: Row[] = [];
  for (const name of fileNames) {
    const row = fresh.get(name) ?? known.get(name);
    // The old row of a skipped file may serve, since `loadEntry` checks the text.
    if (row && isSettled(row, trusted)) rows.push(row);
  }
  addRows(catalog, rows, home, folder);
  catalog.isWhole &&= skipped.size === 0;

  const hasNews = [...fresh].some(([name, row]) => JSON.stringify(row) !== JSON.stringify(known.get(name)));
  if (hasNews || known.size > fileNames.length) {
    writeRows(
      place,
      home,
      rows.filter((row) => !skipped.has(row[0])),
      skipped,
    );
  }
  if (keywordFilter && skipped.size === 0 && rows.every((row) => row[1] !== 0))
    keywordFilter.renew(() => rows.flatMap(triggerOf));
}

function addRows(catalog: Catalog, rows: readonly Row[], home: LessonHome, folder: string): void {
  const names = new Set<string>();
  for (const row of rows) {
    const summary = row[3];
    if (summary === undefined) catalog.waiting.push(row[2]);
    if (!summary || names.has(summary.name)) continue;
    names.add(summary.name);
    const { name, description, when, guard, unless, verified, promoted } = summary;
    const file = folder + row[0];
    catalog.entries.push({ home, file, hash: row[2], name, description, when, guard, unless, verified, promoted });
  }
}

function triggerOf(row: Row): Trigger[] {
  const when = row[3]?.when;
  return when && when !== 'always' ? [when] : [];
}

/** Whether a cached row still agrees with the trust file, which is always the authority. */
function isSettled(row: Row, trusted: Set<string> | undefined): boolean {
  return row[3] === null || (row[3] !== undefined) === (trusted?.has(row[2]) ?? true);
}
