import { closeSync, openSync, readSync } from 'node:fs';

/** A longer line is skipped unread, as a hook payload of that size is. */
export const MAX_LINE_BYTES = 16 * 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;
const NEWLINE = 0x0a;

/** Kept at the byte after the latest line. */
export interface Cursor {
  at: number;
}

/** UTF-8, and the `size` that it takes in the file. */
export interface Chunk {
  chunk: Buffer;
  size: number;
}

/** The lines of a file from byte `start`, with undefined in place of each that is too long. */
export function readLines(
  file: string,
  start = 0,
  onRead?: (bytes: number) => void,
  cursor: Cursor = { at: 0 },
): Generator<string | undefined> {
  cursor.at = start;
  return splitLines(utf8Chunks(file, start, onRead), cursor);
}

export function* splitLines(chunks: Iterable<Chunk>, cursor: Cursor): Generator<string | undefined> {
  // One buffer serves all the lines that span chunks: garbage of this size would pile up between collections.
  let carried = Buffer.alloc(0);
  let carriedBytes = 0;
  const carry = (part: Buffer): void => {
    const size = carriedBytes + part.length;
    if (size <= MAX_LINE_BYTES) {
      if (size > carried.length) carried = Buffer.concat([carried], Math.min(4 * size, MAX_LINE_BYTES));
      part.copy(carried, carriedBytes);
    }
    carriedBytes = size;
  };
  const takeCarried = (): string | undefined => {
    const line = carriedBytes > MAX_LINE_BYTES ? undefined : carried.toString('utf8', 0, carriedBytes);
    carriedBytes = 0;
    return line;
  };

  let position = cursor.at;
  for (const { chunk, size } of chunks) {
    let from = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, from)) {
      // Exact, unless the file is UTF-16.
      cursor.at = position + Math.round(((end + 1) * size) / chunk.length);
      if (carriedBytes > 0) carry(chunk.subarray(from, end));
      yield carriedBytes > 0 ? takeCarried() : chunk.toString('utf8', from, end);
      from = end + 1;
    }
    carry(chunk.subarray(from));
    position += size;
  }
  cursor.at = position;
  if (carriedBytes > 0) yield takeCarried();
}

/** Each chunk is overwritten by the next. */
export function* fileChunks(file: string, start: number, onRead?: (bytes: number) => void): Generator<Buffer> {
  const descriptor = openSync(file, 'r');
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let position = start; ; ) {
      const size = readSync(descriptor, buffer, 0, CHUNK_BYTES, position);
      if (size === 0) return;
      position += size;
      onRead?.(size);
      yield buffer.subarray(0, size);
    }
  } finally {
    closeSync(descriptor);
  }
}

export function firstBytes(file: string, count: number): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    const buffer = Buffer.alloc(count);
    return buffer.subarray(0, readSync(descriptor, buffer, 0, count, 0));
  } finally {
    closeSync(descriptor);
  }
}

function* utf8Chunks(file: string, start: number, onRead?: (bytes: number) => void): Generator<Chunk> {
  const decoder = utf16Decoder(firstBytes(file, 2));
  for (const chunk of fileChunks(file, decoder ? start - (start % 2) : start, onRead)) {
    yield { chunk: decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk, size: chunk.length };
  }
}

/** PowerShell's `>` saves a copy as UTF-16. */
function utf16Decoder([first, second]: Buffer): InstanceType<typeof TextDecoder> | undefined {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return new TextDecoder('utf-16le');
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return new TextDecoder('utf-16be');
  return undefined;
}
