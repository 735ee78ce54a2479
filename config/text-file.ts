import { readFileSync, statSync } from 'node:fs';
import { errorCode, UserError } from './errors.ts';

const DEFAULT_MAX_BYTES = 1024 * 1024;

/** Text as editors save it: UTF-8 or UTF-16, with or without a BOM. Line ends become `\n`. */
export function decodeText(bytes: Buffer): string {
  return decode(bytes)
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n');
}

/** By its mark, or by the zero beside its first letter. Undefined for UTF-8. */
export function utf16Order([first, second]: Buffer): 'little' | 'big' | undefined {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'little';
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? 'big' : undefined;
}

function decode(bytes: Buffer): string {
  const order = utf16Order(bytes);
  if (!order) return bytes.toString('utf8');
  const wholeUnits = bytes.subarray(0, bytes.length - (bytes.length % 2));
  return (order === 'big' ? Buffer.from(wholeUnits).swap16() : wholeUnits).toString('utf16le');
}

/** Undefined when there is no such file. Refuses devices and pipes, which a repository could link to and never end. */
export function readTextFile(file: string, maxBytes = DEFAULT_MAX_BYTES): string | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new UserError(`${file} is not a regular file`);
    if (stats.size > maxBytes) throw new UserError(`${file} is larger than ${maxBytes} bytes`);
    // Files under /proc claim to be empty, and some of them never end.
    return stats.size === 0 ? '' : decodeText(readFileSync(file));
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR' || errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}
