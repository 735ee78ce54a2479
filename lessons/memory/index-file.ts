import { join } from 'node:path';
import { readTextFile } from '../../config/text-file.ts';

export const INDEX_FILE = 'MEMORY.md';
export const ARCHIVE_FILE = 'MEMORY-ARCHIVE.md';

/** Claude Code loads whole lines until it meets either limit, and drops the rest. */
export const MAX_LOADED_LINES = 200;
export const MAX_LOADED_CHARACTERS = 25_000;
export const MAX_LINE_BYTES = 400;
export const MAX_MEMORY_FILE_BYTES = 64 * 1024 * 1024;

const LINK = /\[([^[\]\n]{0,1000})\]\((?:<([^<>\n]{1,300})>|([^()\n]{1,300}))\)/g;
const FENCE = /^\s*(?:```|~~~)/;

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

export function parseIndex(text: string): Item[] {
  const items: Item[] = [];
  let isInFence = false;
  for (const [index, line] of linesOf(text).entries()) {
    const previous = items.at(-1);
    const [link] = isInFence ? [] : linksIn(line);
    const isDetail = previous?.kind === 'entry' && !link && /^\s+\S/.test(line);
    if (previous && (isInFence || isDetail)) previous.lines.push(line);
    else if (line.trim() !== '') items.push({ line: index + 1, lines: [line], kind: kindOf(line, link), link });
    if (FENCE.test(line)) isInFence = !isInFence;
  }
  return items;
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
