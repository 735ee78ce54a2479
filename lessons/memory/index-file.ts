import { join } from 'node:path';
import { readTextFile } from '../../config/text-file.ts';
import { markFences } from '../file/outline.ts';

export const INDEX_FILE = 'MEMORY.md';
/** That of a repository's `.claude/memories`, and that of Claude Code's memory. */
export const INDEX_FILES: readonly string[] = ['index.md', INDEX_FILE];
export const ARCHIVE_FILE = 'MEMORY-ARCHIVE.md';

/** Claude Code loads whole lines until it meets either limit, and drops the rest. */
export const MAX_LOADED_LINES = 200;
export const MAX_LOADED_CHARACTERS = 25_000;
export const MAX_LINE_BYTES = 400;
export const MAX_MEMORY_FILE_BYTES = 64 * 1024 * 1024;

const LINK = /\[((?:[^[\]\n]|\[[^[\]\n]{0,100}\]){0,1000})\]\((?:<([^<>\n]{1,300})>|([^()\n]{1,300}))\)/g;
/** `[[name]]`, or a file's bare name. */
const MENTION = /\[\[([^[\]|\n]{1,200})(?:\|[^[\]\n]{0,200})?\]\]|`?(?<![\w./-])([\w./-]{1,200}\.md)\b`?/gi;

type TopicNames = Pick<ReadonlySet<string>, 'has'>;

export interface Link {
  title: string;
  /** The file that it names, without an anchor or percent escapes. */
  file: string;
  /** The link as written. */
  source: string;
}

/** A line of the index, with the lines that only make sense beside it: indented details, or a code block. */
export interface Item {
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

export function countLoadedLines(lines: readonly string[]): number {
  let characters = -1;
  const firstDropped = lines.findIndex((line, index) => {
    characters += line.length + 1;
    return index >= MAX_LOADED_LINES || characters > MAX_LOADED_CHARACTERS;
  });
  return firstDropped < 0 ? lines.length : firstDropped;
}

export function isTooLong(line: string): boolean {
  return Buffer.byteLength(line) > MAX_LINE_BYTES;
}

/** A file that is named without a link counts only when it is one of `topics`. */
export function parseIndex(text: string, topics: TopicNames = new Set()): Item[] {
  const items: Item[] = [];
  const lines = markFences(linesOf(text));
  // A fence that is never closed would swallow every entry after it.
  const unclosed = markFences([...linesOf(text), '']).at(-1)?.fence;
  for (const { number, text: line, fence } of lines) {
    const previous = items.at(-1);
    const isInFence = fence !== undefined && fence !== number && fence !== unclosed;
    const [link] = isInFence ? [] : [...linksIn(line), ...mentionsIn(line, topics)];
    const isDetail = previous?.kind === 'entry' && !link && /^\s+\S/.test(line);
    if (previous && (isInFence || isDetail)) previous.lines.push(line);
    else if (line.trim() !== '') items.push({ line: number, lines: [line], kind: kindOf(line, link), link });
  }
  return items;
}

export function mentionsIn(text: string, topics: TopicNames): Link[] {
  return [...text.matchAll(MENTION)].flatMap(([source, wiki, bare]) => {
    const file = (bare ?? `${wiki?.replace(/\.md$/i, '')}.md`).replace(/^\.\//, '');
    return topics.has(file) ? [{ title: file.slice(0, -'.md'.length), file, source }] : [];
  });
}

/** Links to Markdown files, not to web pages. */
export function linksIn(text: string): Link[] {
  return [...text.matchAll(LINK)].flatMap(([source, title = '', bracketed, bare]) => {
    const [target = ''] = (bracketed ?? bare ?? '').trim().split(/#| "/);
    const file = withoutEscapes(target).replace(/^\.\//, '');
    return /\.md$/i.test(file) && !/^[a-z][a-z\d+.-]+:/i.test(file) ? [{ title, file, source }] : [];
  });
}

function kindOf(line: string, link: Link | undefined): Item['kind'] {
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
