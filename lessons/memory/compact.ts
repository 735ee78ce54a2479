import {
  ARCHIVE_FILE,
  countLoadedLines,
  INDEX_FILE,
  type Item,
  isTooLong,
  linesOf,
  MAX_LINE_BYTES,
  parseIndex,
} from './index-file.ts';
import { type Layout, layOut } from './layout.ts';
import { shortLine } from './short-line.ts';
import type { Topics } from './topics.ts';

const MAX_WRAPPED_BYTES = 3 * MAX_LINE_BYTES;

export interface Memory {
  index: string;
  archive: string | undefined;
  topics: Topics;
}

export interface Compaction {
  /** The new text of each file, by its name in the memory folder. */
  files: Map<string, string>;
  leftOut: Layout['leftOut'];
}

/** Undefined when the index loads whole and has no long line, which is how every compaction leaves it. */
export function planCompaction({ index, archive, topics }: Memory, now: number): Compaction | undefined {
  const lines = linesOf(index);
  const isOver = countLoadedLines(lines) < lines.length;
  if (!isOver && !lines.some(isTooLong)) return undefined;

  const date = new Date(now).toISOString().slice(0, 10);
  const items = parseIndex(index, topics);
  const { text, leftOut } = isOver ? layOut(items, topics) : shortenInPlace(lines, items);
  const snapshot = withSection(archive ?? '# Memory index archive\n', `Snapshot of ${INDEX_FILE}, ${date}`, lines);
  return {
    files: new Map([[INDEX_FILE, text], ...topicCopies(items, topics, date), [ARCHIVE_FILE, snapshot]]),
    leftOut,
  };
}

/** An index that fits keeps its owner's order and headings. A loose note has no other home, so it is wrapped if it can be. */
function shortenInPlace(lines: readonly string[], items: readonly Item[]): Layout {
  const byLine = new Map(items.map((item) => [item.line - 1, item]));
  const cut = lines.map((line, index) => shortLine(line, MAX_LINE_BYTES, byLine.get(index)?.link));
  const wrapped = lines.flatMap(
    (line, index) => (byLine.get(index)?.kind === 'note' && wrap(line)) || (cut[index] ?? ''),
  );
  const fits = countLoadedLines(wrapped) === wrapped.length;
  return { text: `${(fits ? wrapped : cut).join('\n')}\n`, leftOut: { rules: 0, others: 0 } };
}

function wrap(line: string): string[] | undefined {
  if (!isTooLong(line) || Buffer.byteLength(line) > MAX_WRAPPED_BYTES) return undefined;
  const rows: string[] = [];
  for (const word of line.split(' ')) {
    const longer = `${rows.at(-1)} ${word}`;
    if (rows.length === 0 || isTooLong(longer)) rows.push(rows.length === 0 ? word : `  ${word}`);
    else rows[rows.length - 1] = longer;
  }
  return rows.some(isTooLong) ? undefined : rows;
}

function topicCopies(items: readonly Item[], topics: Topics, date: string): [string, string][] {
  const copies = new Map<string, Set<string>>();
  for (const { link, lines } of items) {
    const entry = lines.join('\n');
    const topic = link && topics.get(link.file);
    if (!link || !topic || topic.isReadOnly || topic.text.includes(entry)) continue;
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
