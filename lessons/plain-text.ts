import { stripVTControlCharacters } from 'node:util';
import { unicodeEscape } from '../config/json.ts';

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
