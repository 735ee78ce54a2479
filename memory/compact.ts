import {
  ARCHIVE_FILE,
  countLoadedLines,
  INDEX_FILE,
  type IndexItem,
  isTooLong,
  linesOf,
  MAX_LINE_BYTES,
  MAX_LOADED_LINES,
  parseIndex,
  referencesIn,
} from './index-file.ts';
import { type Layout, layOut, WIDTHS } from './layout.ts';
import { shortLines, wrap } from './short-line.ts';
import type { TopicFiles } from './topics.ts';
import { splitVisible } from './visible.ts';

const MAX_WRAPPED_BYTES = 3 * MAX_LINE_BYTES;
const NONE_LEFT_OUT = { rules: 0, others: 0 };

export interface Memory {
  index: string;
  archive: string | undefined;
  topics: TopicFiles;
}

export interface Compaction {
  /** The new text of each file, by its name in the memory folder. */
  files: Map<string, string>;
  leftOut: Layout['leftOut'];
}

/** Undefined when the index loads whole and no line can be shortened, which is how every compaction leaves it. */
export function planCompaction({ index, archive, topics }: Memory, now: number): Compaction | undefined {
  const lines = linesOf(index);
  const items = parseIndex(index, topics);
  const { text, leftOut } = loadsWhole(lines) ? tidied(lines, items, topics) : madeToFit(lines, items, topics);
  if (text.trimEnd() === index.trimEnd()) return undefined;

  const date = new Date(now).toISOString().slice(0, 10);
  const snapshot = withSection(archive ?? '# Memory index archive\n', `Snapshot of ${INDEX_FILE}, ${date}`, lines);
  return {
    files: new Map([[INDEX_FILE, text], ...topicCopies(items, text, topics, date), [ARCHIVE_FILE, snapshot]]),
    leftOut,
  };
}

/** An index that fits keeps its owner's order and headings. Each step asks for less room than the one before. */
function tidied(lines: readonly string[], items: readonly IndexItem[], topics: TopicFiles): Layout {
  const shortened = (choose: (rows: string[], line: string, item?: IndexItem) => string[]): string[] =>
    rewritten(lines, items, (line, item) => choose(shortLines(line, MAX_LINE_BYTES, topics, item?.link), line, item));
  const fitting = [
    shortened((rows, line, item) => wrapped(line, item, topics) ?? rows),
    shortened((rows) => rows),
    shortened((rows, line) => (rows.length > 1 ? [line] : rows)),
  ].find(loadsWhole);
  return { text: `${(fitting ?? lines).join('\n')}\n`, leftOut: NONE_LEFT_OUT };
}

/** A new layout puts rules first, but its headings take lines. Where that would cost an entry, the old one is kept. */
function madeToFit(lines: readonly string[], items: readonly IndexItem[], topics: TopicFiles): Layout {
  const { text, leftOut } = layOut(items, topics);
  const mayKeepAll = leftOut.rules + leftOut.others > 0 && items.length <= MAX_LOADED_LINES;
  for (const width of mayKeepAll ? WIDTHS : []) {
    const narrower = rewritten(lines, items, (line, item) =>
      shortLines(line, item?.link ? width : MAX_LINE_BYTES, topics, item?.link),
    );
    const fitting = [narrower, narrower.filter((line) => line.trim())].find(loadsWhole);
    if (fitting) return { text: `${fitting.join('\n')}\n`, leftOut: NONE_LEFT_OUT };
  }
  return { text: [...splitVisible(lines).hidden, text].join('\n'), leftOut };
}

/** Replaces what the model reads of each line, and leaves the rest as it is. */
function rewritten(
  lines: readonly string[],
  items: readonly IndexItem[],
  rewrite: (line: string, item?: IndexItem) => string[],
): string[] {
  const itemAt = new Map(items.map((item) => [item.line, item]));
  const visibleAt = new Map(splitVisible(lines).visible.map(({ number, text }) => [number, text]));
  return lines.flatMap((line, index) => {
    const visible = visibleAt.get(index + 1);
    if (!visible) return line;
    const [first = '', ...more] = rewrite(visible, itemAt.get(index + 1));
    return [line.slice(0, -visible.length) + first, ...more];
  });
}

/** A loose note, or a line about several topics, has no one file to take its words, so it keeps them if it can. */
function wrapped(line: string, item: IndexItem | undefined, topics: TopicFiles): string[] | undefined {
  if (!isTooLong(line) || Buffer.byteLength(line) > MAX_WRAPPED_BYTES) return undefined;
  if (item?.kind !== 'note' && referencesIn(line, topics).length < 2) return undefined;
  const rows = wrap(line, topics);
  return rows.some(isTooLong) ? undefined : rows;
}

function loadsWhole(lines: readonly string[]): boolean {
  return countLoadedLines(lines) === lines.length;
}

/** Only an entry that the new index does not hold whole is copied to its topic. */
function topicCopies(items: readonly IndexItem[], index: string, topics: TopicFiles, date: string): [string, string][] {
  const withoutSpaces = (text: string): string => text.replace(/\s+/g, '');
  const kept = withoutSpaces(index);
  const copies = new Map<string, Set<string>>();
  for (const { link, lines } of items) {
    const entry = lines.join('\n');
    const topic = link && topics.get(link.file);
    if (!link || !topic || topic.isReadOnly || topic.text.includes(entry)) continue;
    if (lines.every((line) => kept.includes(withoutSpaces(line)))) continue;
    copies.set(link.file, (copies.get(link.file) ?? new Set<string>()).add(entry));
  }
  return [...copies].map(([file, entries]) => [
    file,
    withSection(topics.get(file)?.text ?? '', `From the index, ${date}`, [...entries]),
  ]);
}

function withSection(text: string, heading: string, lines: readonly string[]): string {
  const gap = text === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  return `${text}${gap}## ${heading}\n\n${lines.join('\n')}\n`;
}
