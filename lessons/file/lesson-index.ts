import { join } from 'node:path';
import * as z from 'zod/mini';
import { VERSION } from '../../config/index.ts';
import { type Document, type Format, openDocument, stamper } from '../../store/index.ts';
import { isJsonObject } from '../../text/index.ts';
import { type Place, stateFolder } from './homes.ts';
import type { FrontMatter, LessonHome } from './lesson.ts';

export type Summary = Pick<FrontMatter, 'name' | 'description' | 'when' | 'guard' | 'unless' | 'verified' | 'promoted'>;

/**
 * `summary` is null for a file that is no lesson, and absent while a team lesson awaits trust. `rest` is an object when
 * the two hold all of the front matter. Release 0.1.0, which may share the index, leaves it out where it is null here.
 */
export type Row = [
  fileName: string,
  stamp: number,
  hash: string,
  summary?: Summary | null,
  rest?: Omit<FrontMatter, keyof Summary> | null,
];

// Checked by hand: a schema would take longer over a thousand rows than all the rest of a recall.
const rowsSchema = z.custom<Row[]>((rows) => Array.isArray(rows) && rows.every(isRow));
const schema = z.object({ builtBy: z.string(), rows: rowsSchema });
type Index = z.infer<typeof schema>;
const format: Format<Index> = { version: 1, schema, empty: () => ({ builtBy: '', rows: [] }) };

/** Spares the service parsing an unchanged index on every failure. */
const lastRead = new Map<LessonHome, { file: string; stamp: number; rows: Map<string, Row> }>();

/** Release 0.1.0 takes a guard for a file with keys of its own, or for no lesson, so its row may hide one. */
export function mayHideGuard(row: Row): boolean {
  return row[3] !== undefined && row[4] === undefined;
}

export function cacheFile(place: Place, home: LessonHome, name: 'lessons' | 'keywords'): string {
  return join(stateFolder(place, home), 'cache', `${home}-${name}.json`);
}

/** By file name. A row holds for a file only while its stamp or its hash does. */
export function readRows(place: Place, home: LessonHome): ReadonlyMap<string, Row> {
  const index = openIndex(place, home);
  const stamp = stamper('stat')(index.file);
  const last = lastRead.get(home);
  if (stamp && last?.stamp === stamp && last.file === index.file) return last.rows;
  const rows = new Map(usableRows(index.read()).map((row) => [row[0], row]));
  lastRead.set(home, { file: index.file, stamp, rows });
  return rows;
}

/** Of the files that were `skipped`, the stored rows stay: a parallel hook may have just made them. */
export function writeRows(place: Place, home: LessonHome, rows: readonly Row[], skipped: ReadonlySet<string>): void {
  openIndex(place, home).update((index) => {
    index.rows = [...rows, ...usableRows(index).filter((row) => skipped.has(row[0]))];
    index.builtBy = VERSION;
  });
}

function openIndex(place: Place, home: LessonHome): Document<Index> {
  return openDocument(format, cacheFile(place, home, 'lessons'));
}

function usableRows({ builtBy, rows }: Index): Row[] {
  return builtBy === VERSION ? rows : [];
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
