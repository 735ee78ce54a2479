type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

const BOM = '\uFEFF';

/** UTF-16 shows by its byte order mark, or by the zero beside its first letter. */
function encodingOf([first, second]: Buffer): Encoding {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? 'utf-16be' : 'utf-8';
}

/** Text as editors save it, without its byte order mark and with its own line ends. */
export function decode(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  // Streaming drops half a UTF-16 unit at the end, such as the newline that a shell appends.
  return new TextDecoder(encoding).decode(bytes, { stream: encoding !== 'utf-8' });
}

/** As `decode`, with every line end as `\n`. */
export function decodeText(bytes: Buffer): string {
  return decode(bytes).replace(/\r\n?/g, '\n');
}

/** `text` in the encoding of `original`, with a byte order mark if that has one. */
export function encodeLike(original: Buffer, text: string): Buffer {
  const encoding = encodingOf(original);
  const encode = (content: string): Buffer => {
    const bytes = Buffer.from(content, encoding === 'utf-8' ? 'utf8' : 'utf16le');
    return encoding === 'utf-16be' ? bytes.swap16() : bytes;
  };
  const mark = encode(BOM);
  return encode(original.subarray(0, mark.length).equals(mark) ? BOM + text : text);
}

/** False when decoding loses some bytes, so that an edit would garble the file. */
export function decodesExactly(bytes: Buffer): boolean {
  return encodeLike(bytes, decode(bytes)).equals(bytes);
}
