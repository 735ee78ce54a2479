import { findDuplicates } from './audit.ts';
import { countLoadedLines, isTooLong, linesOf, parseIndex } from './index-file.ts';
import { splitVisible } from './visible.ts';

export type IndexFault = 'long-line' | 'second-line' | 'not-loaded';

/** What an edit did wrong to the index. Faults on lines that it did not write are not its doing. */
export function faultOfEdit(index: string, edit: { before?: string; after: string }): IndexFault | undefined {
  const lines = linesOf(index);
  const untouched = new Set(trimmedLines(edit.before ?? ''));
  const written = trimmedLines(edit.after).filter((line) => line !== '' && !untouched.has(line));
  // An edit may write part of a line, and a shell command holds whole lines among its other words.
  const isWritten = (line = ''): boolean =>
    line.trim() !== '' && written.some((part) => line.includes(part) || part.includes(line));

  const { visible } = splitVisible(lines);
  if (visible.some(({ text }) => isTooLong(text) && isWritten(text))) return 'long-line';
  const entries = parseIndex(index).filter(({ kind }) => kind === 'entry');
  if (findDuplicates(entries).some(({ text, firstLine }) => isWritten(text) || isWritten(lines[firstLine - 1])))
    return 'second-line';
  const loaded = countLoadedLines(lines);
  return visible.some(({ number, text }) => number > loaded && isWritten(text)) ? 'not-loaded' : undefined;
}

function trimmedLines(text: string): string[] {
  return text.split('\n').map((line) => line.trim());
}
