import { ARCHIVE_FILE, type Link } from './index-file.ts';

const ELLIPSIS = '…';
const MAX_TITLE_BYTES = 80;
const MIN_DESCRIPTION_BYTES = 20;

/** A line of at most `maxBytes`. An entry keeps its link; any other line says where its rest is. */
export function shortLine(line: string, maxBytes: number, link?: Link): string {
  if (Buffer.byteLength(line) <= maxBytes) return line;
  const entry = link && entryLine(link, line.replace(link.source, ' '), maxBytes);
  if (entry && Buffer.byteLength(entry) <= maxBytes) return entry;
  const pointer = ` (whole in ${ARCHIVE_FILE})`;
  return cutToBytes(line, maxBytes - pointer.length) + pointer;
}

/** `- [Title](file.md) — description`, with the description cut to fit. */
export function entryLine(
  { title, file }: Pick<Link, 'title' | 'file'>,
  description: string,
  maxBytes: number,
): string {
  const head = `- [${cutToBytes(title.replace(/[[\]\n]/g, ' '), MAX_TITLE_BYTES)}](${/[\s()]/.test(file) ? `<${file}>` : file})`;
  const rest = description
    .replace(/\s+/g, ' ')
    .replace(/^[\s\-–—:*+]+/, '')
    .trim();
  const room = maxBytes - Buffer.byteLength(`${head} — `);
  return rest === '' || room < MIN_DESCRIPTION_BYTES ? head : `${head} — ${cutToBytes(rest, room)}`;
}

function cutToBytes(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes - Buffer.byteLength(ELLIPSIS)));
  const wordEnd = text.lastIndexOf(' ', read);
  return text.slice(0, wordEnd > read * 0.8 ? wordEnd : read).trimEnd() + ELLIPSIS;
}
