export function lineEnding(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

export function splice(text: string, start: number, end: number, inserted = ''): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

/** Adds lines at the end, after a blank one. A file with no final newline still has none. */
export function appendBlock(text: string, block: string): string {
  const eol = lineEnding(text);
  const lines = block.replaceAll('\n', eol);
  if (text === '') return lines + eol;
  const end = text.length - (/\r?\n$/.exec(text.slice(-2))?.[0].length ?? 0);
  return splice(text, end, end, eol + eol + lines);
}

/** The exact reverse of `appendBlock`, wherever the block now stands. `end` is before its last line ending. */
export function removeBlock(text: string, start: number, end: number): string {
  if (start === 0) return text.slice(end).replace(/^(?:\r?\n){1,2}/, '');
  const gap = /(?:\r?\n){1,2}$/.exec(text.slice(Math.max(0, start - 4), start))?.[0] ?? '';
  return splice(text, start - gap.length, end);
}
