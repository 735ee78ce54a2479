import { join } from 'node:path';
import { readTextFile } from '../config/index.ts';
import { markFences } from '../text/index.ts';
import { splitVisible } from './visible.ts';

export const INDEX_FILE = 'MEMORY.md';
export const ARCHIVE_FILE = 'MEMORY-ARCHIVE.md';

/** Claude Code loads whole visible lines until it meets either limit, and drops the rest. */
export const MAX_LOADED_LINES = 200;
export const MAX_LOADED_CHARACTERS = 25_000;
export const MAX_LINE_BYTES = 400;
export const MAX_MEMORY_FILE_BYTES = 64 * 1024 * 1024;

const LINK = /\[((?:[^[\]\n]|\[[^[\]\n]{0,100}\]){0,1000})\]\((?:<([^<>\n]{1,300})>|([^()\n]{1,300}))\)/g;
const WEB_ADDRESS = /https?:\/\/[^\s<>]+/g;
/** `[[name]]`, or a file's bare name. */
const MENTION = /\[\[([^[\]|#\n]{1,200})(?:[|#][^[\]\n]{0,200})?\]\]|`?(?<![\w./-])([\w./-]{1,200}\.md)\b`?/gi;

export type TopicNames = Pick<ReadonlySet<string>, 'has'>;

/** A link of any kind, as written and where. */
interface Reference {
  source: string;
  at: number;
}

export interface Link extends Reference {
  title: string;
  /** The file that it names, without an anchor or percent escapes. */
  file: string;
}

/** A line of the index, with the lines that only make sense beside it: indented details, or a code block. */
export interface IndexItem {
  line: number;
  lines: [string, ...string[]];
  kind: 'heading' | 'entry' | 'note';
  link?: Link;
}

export function readIndex(folder: string): string | undefined {
  return readTextFile(join(folder, INDEX_FILE), MAX_MEMORY_FILE_BYTES);
}

export function linesOf(text: string): string[] {
  const trimmed = text.trimEnd();
  return trimmed === '' ? [] : trimmed.split('\n');
}

/** How many of the file's lines come before the first that is dropped. */
export function countLoadedLines(lines: readonly string[]): number {
  let characters = -1;
  const firstDropped = splitVisible(lines).visible.find(({ text }, index) => {
    characters += text.length + 1;
    return index >= MAX_LOADED_LINES || characters > MAX_LOADED_CHARACTERS;
  });
  return firstDropped ? firstDropped.number - 1 : lines.length;
}

export function isTooLong(line: string): boolean {
  return Buffer.byteLength(line) > MAX_LINE_BYTES;
}

/** A file that is named without a link counts only when it is one of `topics`. */
export function parseIndex(text: string, topics: TopicNames = new Set()): IndexItem[] {
  const items: IndexItem[] = [];
  const lines = splitVisible(linesOf(text)).visible;
  // A fence that is never closed would swallow every entry after it.
  const unclosed = markFences([...linesOf(text), '']).at(-1)?.fence;
  for (const { number, text: line, fence } of lines) {
    const previous = items.at(-1);
    const isInFence = fence !== undefined && fence !== number && fence !== unclosed;
    const [link] = isInFence ? [] : inOrder([...linksIn(line), ...mentionsIn(line, topics)]);
    const isDetail = previous?.kind === 'entry' && !link && /^\s+\S/.test(line);
    if (previous && (isInFence || isDetail)) previous.lines.push(line);
    else if (line.trim() !== '') items.push({ line: number, lines: [line], kind: kindOf(line, link), link });
  }
  return items;
}

/** Every link of a line, to a file or to the web. */
export function referencesIn(line: string, topics: TopicNames): Reference[] {
  const found = [...line.matchAll(LINK), ...line.matchAll(WEB_ADDRESS)];
  return inOrder([...found.map(({ 0: source, index }) => ({ source, at: index })), ...mentionsIn(line, topics)]);
}

export function mentionsIn(text: string, topics: TopicNames): Link[] {
  return [...text.matchAll(MENTION)].flatMap(({ 0: source, 1: wiki, 2: bare, index: at }) => {
    const file = (bare ?? `${wiki?.replace(/\.md$/i, '')}.md`).replace(/^\.\//, '');
    return topics.has(file) ? [{ title: file.slice(0, -'.md'.length), file, source, at }] : [];
  });
}

/** Links to Markdown files, not to web pages. */
export function linksIn(text: string): Link[] {
  return [...text.matchAll(LINK)].flatMap(({ 0: source, 1: title = '', 2: bracketed, 3: bare, index: at }) => {
    const [target = ''] = (bracketed ?? bare ?? '').trim().split(/#| "/);
    const file = withoutEscapes(target).replace(/^\.\//, '');
    return /\.md$/i.test(file) && !/^[a-z][a-z\d+.-]+:/i.test(file) ? [{ title, file, source, at }] : [];
  });
}

/** Without those that lie inside another, as a file's name does inside a link to it. */
function inOrder<T extends Reference>(references: T[]): T[] {
  let end = 0;
  return references
    .sort((a, b) => a.at - b.at)
    .filter(({ source, at }) => {
      const isApart = at >= end;
      if (isApart) end = at + source.length;
      return isApart;
    });
}

function kindOf(line: string, link: Link | undefined): IndexItem['kind'] {
  if (link) return 'entry';
  return /^#{1,6}\s/.test(line) ? 'heading' : 'note';
}

function withoutEscapes(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}
