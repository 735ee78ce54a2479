import { ARCHIVE_FILE, isTooLong, type Link, referencesIn, type TopicNames } from './index-file.ts';

const ELLIPSIS = '…';
const MAX_TITLE_BYTES = 80;
const MIN_DESCRIPTION_BYTES = 20;
/** What is left of the words beside each link of a line, most first. */
const GAP_BYTES = [240, 160, 120, 80, 60, 40, 30, MIN_DESCRIPTION_BYTES];

/** A line of at most `maxBytes`, or as few lines as its links need. It loses words, and never a link. */
export function shortLines(line: string, maxBytes: number, topics: TopicNames, link?: Link): string[] {
  if (Buffer.byteLength(line) <= maxBytes) return [line];
  const references = referencesIn(line, topics);
  const short = shortLine(line, maxBytes, link);
  if (references.every(({ source }) => source === link?.source || short.includes(source))) return [short];

  const pieces = piecesOf(line, topics);
  const withGaps = (bytes: number): string =>
    pieces.map((piece, index) => (index % 2 ? shortTitle(piece) : cutGap(piece, bytes))).join('');
  const gap = GAP_BYTES.find((bytes) => Buffer.byteLength(withGaps(bytes)) <= maxBytes);
  return gap ? [withGaps(gap)] : wrap(withGaps(MIN_DESCRIPTION_BYTES), topics);
}

/** A line of at most `maxBytes`. An entry keeps its own link; any other line says where its rest is. */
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

/** Breaks a line at spaces and beside links. A row is still too long when one word or link is. */
export function wrap(line: string, topics: TopicNames): string[] {
  const words = piecesOf(line, topics).flatMap((piece, index) => (index % 2 ? piece : piece.split(/(?<= )/)));
  const rows = [''];
  for (const word of words) {
    const row = rows.at(-1) ?? '';
    if (/[\p{L}\p{N}]/u.test(row) && word.trim() && isTooLong((row + word).trimEnd())) rows.push(`  ${word}`);
    else rows[rows.length - 1] = row + word;
  }
  return rows.map((row) => row.trimEnd());
}

/** A line's words and links in turns, so that the odd pieces are the links. */
function piecesOf(line: string, topics: TopicNames): string[] {
  let end = 0;
  const pieces = referencesIn(line, topics).flatMap(({ source, at }) => {
    const gap = line.slice(end, at);
    end = at + source.length;
    return [gap, source];
  });
  return [...pieces, line.slice(end)];
}

function cutGap(gap: string, maxBytes: number): string {
  return Buffer.byteLength(gap) <= maxBytes ? gap : `${cutToBytes(gap, maxBytes - 1)} `;
}

function shortTitle(link: string): string {
  return link.replace(/(?<=^\[).*(?=\]\()/s, (title) =>
    Buffer.byteLength(title) > MAX_TITLE_BYTES ? cutToBytes(title.replace(/[[\]]/g, ' '), MAX_TITLE_BYTES) : title,
  );
}

function cutToBytes(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes - Buffer.byteLength(ELLIPSIS)));
  const wordEnd = text.lastIndexOf(' ', read);
  return text.slice(0, wordEnd > read * 0.8 ? wordEnd : read).trimEnd() + ELLIPSIS;
}
