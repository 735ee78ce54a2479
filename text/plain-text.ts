import { stripVTControlCharacters } from 'node:util';
import { unicodeEscape } from './json.ts';

const UNPRINTABLE = /[^\P{C}\n\t\u200d]/gu;

/** Text that cannot move a cursor, recolour a terminal, reorder a line or hide from a reader. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text).replace(UNPRINTABLE, '');
}

/** JSON.stringify leaves some of those characters as they are. Escaped, they parse to the same value. */
export function plainJson(json: string): string {
  return json.replace(UNPRINTABLE, (character) => character.replace(/./gs, unicodeEscape));
}

/** Plain text on one line of at most `maxLength` characters. */
export function oneLine(text: string, maxLength: number): string {
  return shorten(plainText(text).replace(/\s+/g, ' ').trim(), maxLength);
}

export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** `1 call`, `2 calls`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? noun : plural}`;
}

/** Text within a limit: beyond it the middle goes, since what was asked stands first and how it ended last. */
export function headAndTail(text: string, limit: number, joint = '\n'): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  return `${text.slice(0, half)}${joint}${text.slice(-half)}`;
}

export function firstAndLast<T>(items: T[], limit: number): T[] {
  if (items.length <= limit) return items;
  const half = Math.floor(limit / 2);
  return [...items.slice(0, half), ...items.slice(-half)];
}

export function ago(at: number, now: number): string {
  const minutes = Math.floor((now - at) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 120) return `${counted(minutes, 'minute')} ago`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 48 ? counted(hours, 'hour') : counted(Math.floor(hours / 24), 'day')} ago`;
}

/** Text without its case, colour and spacing. */
export function comparable(text: string): string {
  const plain = text.includes('\u001b') ? stripVTControlCharacters(text) : text;
  // Leaves single spaces alone, so that most phrases need no copy.
  return plain
    .toLowerCase()
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

/** A slice of a string keeps the whole of it in memory; a copy does not. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}
