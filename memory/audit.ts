import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { DAY, readTextFile } from '../config/index.ts';
import {
  ARCHIVE_FILE,
  countLoadedLines,
  INDEX_FILE,
  type IndexItem,
  isTooLong,
  linesOf,
  linksIn,
  MAX_LOADED_CHARACTERS,
  MAX_LOADED_LINES,
  MAX_MEMORY_FILE_BYTES,
  mentionsIn,
  parseIndex,
} from './index-file.ts';
import { entryDay, fieldIn, groupOf, readTopics, type TopicFiles } from './topics.ts';
import { splitVisible } from './visible.ts';

const FINISHED = /\b(?:DONE|RESOLVED|COMPLETED?|SHIPPED|MERGED|OBSOLETE|SUPERSEDED|DEPRECATED)\b|✅/;
const CROSS_REFERENCE = /\b(?:see|also|cf|related|compare|unlike|like)\b/i;
/** What stands before an entry's own link: a bullet and signs, or a label that ends in a separator. */
const ENTRY_LEAD = /^\P{L}*$|[:|(>→—–-][\s*_]*$/u;

export interface AuditFinding {
  line: number;
  text: string;
}

export interface Audit {
  file: string;
  over: boolean;
  /** Of what counts toward the limits. `loadedLines` is the number of the file's last line that is loaded. */
  size: { lines: number; characters: number; bytes: number; loadedLines: number };
  limits: { lines: number; characters: number };
  notLoaded: (AuditFinding & { rule: boolean })[];
  longLines: (AuditFinding & { bytes: number })[];
  brokenLinks: (AuditFinding & { target: string })[];
  duplicates: (AuditFinding & { firstLine: number })[];
  /** Topic files that nothing links to. */
  orphans: string[];
  archiveCandidates: (AuditFinding & { reason: string })[];
}

export function auditMemory(folder: string, text: string, now: number, oldAfterDays: number): Audit {
  const lines = linesOf(text);
  const loadedLines = countLoadedLines(lines);
  const { visible } = splitVisible(lines);
  const counted = visible.map((line) => line.text).join('\n');
  const topics = readTopics(folder);
  const items = parseIndex(text, topics).filter(({ kind }) => kind !== 'heading');
  return {
    file: join(folder, INDEX_FILE),
    over: loadedLines < lines.length,
    size: { lines: visible.length, characters: counted.length, bytes: Buffer.byteLength(counted), loadedLines },
    limits: { lines: MAX_LOADED_LINES, characters: MAX_LOADED_CHARACTERS },
    notLoaded: items
      .filter(({ line }) => line > loadedLines)
      .map((item) => ({ ...finding(item), rule: groupOf(item, topics) === 'rule' })),
    longLines: visible.flatMap(({ number, text: line }) =>
      isTooLong(line) ? [{ line: number, text: line, bytes: Buffer.byteLength(line) }] : [],
    ),
    brokenLinks: items.flatMap((item) =>
      (item.link ? linksIn(item.lines[0]) : [])
        .filter(({ file }) => !existsSync(resolve(folder, file)))
        .map(({ file }) => ({ ...finding(item), target: file })),
    ),
    duplicates: findDuplicates(items),
    orphans: findOrphans(folder, text, topics),
    archiveCandidates: items.flatMap((item) => {
      const reason = reasonToArchive(item, topics, Math.floor(now / DAY), oldAfterDays);
      return reason ? [{ ...finding(item), reason }] : [];
    }),
  };
}

/** A second line for one topic file, or the same note again. */
export function findDuplicates(items: readonly IndexItem[]): Audit['duplicates'] {
  const firstLines = new Map<string, number>();
  return items.flatMap((item) => {
    const key =
      ownFile(item) ??
      item.lines
        .join(' ')
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, ' ')
        .trim();
    const firstLine = firstLines.get(key);
    if (firstLine === undefined && key !== '') firstLines.set(key, item.line);
    return firstLine === undefined ? [] : [{ ...finding(item), firstLine }];
  });
}

/** The topic that a line is the entry of. A link in passing, such as a "see also", makes it none's. */
function ownFile({ link, lines: [line] }: IndexItem): string | undefined {
  if (!link) return undefined;
  const lead = line.slice(0, link.at);
  const isContinuation = /^\s+$/.test(lead);
  const isAside = CROSS_REFERENCE.test(lead) || /^see also\b/i.test(link.title);
  return ENTRY_LEAD.test(lead) && !isContinuation && !isAside ? link.file : undefined;
}

function findOrphans(folder: string, index: string, topics: TopicFiles): string[] {
  const archive = readTextFile(join(folder, ARCHIVE_FILE), MAX_MEMORY_FILE_BYTES) ?? '';
  // A wiki link may give a topic's file name from any folder, or the name in its front matter.
  const byName = new Map(
    [...topics].flatMap(([file, { text }]) =>
      [file, fieldIn(text, 'name') ?? file].map((name): [string, string] => [looseName(name), file]),
    ),
  );
  const linkedFrom = (from: string, text: string): (string | undefined)[] =>
    [...linksIn(text), ...mentionsIn(text, { has: () => true })]
      .map(({ file, source }) => {
        const path = [dirname(from), '.']
          .map((base) => relative(folder, resolve(folder, base, file)).replaceAll('\\', '/'))
          .find((one) => topics.has(one));
        return path ?? (source.startsWith('[[') ? byName.get(looseName(file)) : undefined);
      })
      .filter((file) => file !== from);
  const linked = new Set([
    ...linkedFrom(INDEX_FILE, `${index}\n${archive}`),
    ...[...topics].flatMap(([file, { text }]) => linkedFrom(file, text)),
  ]);
  return [...topics.keys()].filter((name) => !linked.has(name)).sort();
}

function looseName(name: string): string {
  return basename(name, '.md')
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
}

function reasonToArchive(item: IndexItem, topics: TopicFiles, today: number, oldAfterDays: number): string | undefined {
  if (!item.link || !topics.has(item.link.file) || groupOf(item, topics) !== 'other') return undefined;
  if (FINISHED.test(item.lines[0])) return 'marked as finished';
  const age = today - entryDay(item, topics);
  return age >= oldAfterDays ? `${age} days old` : undefined;
}

function finding({ line, lines: [text] }: IndexItem): AuditFinding {
  return { line, text };
}
