import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DAY } from '../../config/durations.ts';
import { readTextFile } from '../../config/text-file.ts';
import {
  ARCHIVE_FILE,
  countLoadedLines,
  INDEX_FILE,
  type Item,
  isTooLong,
  linesOf,
  linksIn,
  MAX_LOADED_CHARACTERS,
  MAX_LOADED_LINES,
  MAX_MEMORY_FILE_BYTES,
  mentionsIn,
  parseIndex,
} from './index-file.ts';
import { dayOf, groupOf, readTopics, type Topics } from './topics.ts';

const FINISHED = /\b(?:DONE|RESOLVED|COMPLETED?|SHIPPED|MERGED|OBSOLETE|SUPERSEDED|DEPRECATED)\b|✅/;

export interface Finding {
  line: number;
  text: string;
}

export interface Audit {
  file: string;
  over: boolean;
  size: { lines: number; characters: number; bytes: number; loadedLines: number };
  limits: { lines: number; characters: number };
  notLoaded: (Finding & { rule: boolean })[];
  longLines: (Finding & { bytes: number })[];
  brokenLinks: (Finding & { target: string })[];
  duplicates: (Finding & { firstLine: number })[];
  /** Topic files that nothing links to. */
  orphans: string[];
  archiveCandidates: (Finding & { reason: string })[];
}

export function auditMemory(folder: string, text: string, now: number, oldAfterDays: number): Audit {
  const lines = linesOf(text);
  const loadedLines = countLoadedLines(lines);
  const topics = readTopics(folder);
  const items = parseIndex(text, topics).filter(({ kind }) => kind !== 'heading');
  return {
    file: join(folder, INDEX_FILE),
    over: loadedLines < lines.length,
    size: { lines: lines.length, characters: text.length, bytes: Buffer.byteLength(text), loadedLines },
    limits: { lines: MAX_LOADED_LINES, characters: MAX_LOADED_CHARACTERS },
    notLoaded: items
      .filter(({ line }) => line > loadedLines)
      .map((item) => ({ ...finding(item), rule: groupOf(item, topics) === 'rule' })),
    longLines: lines.flatMap((line, index) =>
      isTooLong(line) ? [{ line: index + 1, text: line, bytes: Buffer.byteLength(line) }] : [],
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
export function findDuplicates(items: readonly Item[]): Audit['duplicates'] {
  const firstLines = new Map<string, number>();
  return items.flatMap((item) => {
    const key =
      item.link?.file ??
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

function findOrphans(folder: string, index: string, topics: Topics): string[] {
  const archive = readTextFile(join(folder, ARCHIVE_FILE), MAX_MEMORY_FILE_BYTES) ?? '';
  const fromIndex = [index, archive].flatMap((text) => [...linksIn(text), ...mentionsIn(text, topics)]);
  const fromTopics = [...topics].flatMap(([name, { text }]) => linksIn(text).filter(({ file }) => file !== name));
  const linked = new Set([...fromIndex, ...fromTopics].map(({ file }) => file));
  return [...topics.keys()].filter((name) => !linked.has(name)).sort();
}

function reasonToArchive(item: Item, topics: Topics, today: number, oldAfterDays: number): string | undefined {
  if (!item.link || !topics.has(item.link.file) || groupOf(item, topics) !== 'other') return undefined;
  if (FINISHED.test(item.lines[0])) return 'marked as finished';
  const age = today - dayOf(item, topics);
  return age >= oldAfterDays ? `${age} days old` : undefined;
}

function finding({ line, lines: [text] }: Item): Finding {
  return { line, text };
}
