import { isUtf8 } from 'node:buffer';
import { UserError } from '../../config/errors.ts';
import { readTextFile, utf16Order } from '../../config/text-file.ts';

const MAX_FILE_BYTES = 16 * 1024 * 1024;

export class ChangedMeanwhileError extends UserError {
  override name = 'ChangedMeanwhileError';

  constructor(file: string, wasThere: boolean, isThere: boolean) {
    const what = wasThere ? (isThere ? 'has changed' : 'has been removed') : 'has been created';
    super(`${file} ${what} since this change was prepared.`);
  }
}

export function readCurrentText(file: string): string | undefined {
  return readTextFile(file, MAX_FILE_BYTES);
}

/** New text in the encoding and line ends that the file was saved with. */
export function encodeLike(original: Buffer, text: string, file: string): Buffer {
  const order = utf16Order(original);
  const isBigEndian = order === 'big';
  const encoding = order ? 'utf16le' : 'utf8';
  if (encoding === 'utf8' ? !isUtf8(original) : original.length % 2 !== 0) {
    throw new UserError(`${file} is neither UTF-8 nor UTF-16, and an edit would garble it. Save it as UTF-8 first.`);
  }
  const old = (isBigEndian ? Buffer.from(original).swap16() : original).toString(encoding);
  const isMostlyCrlf = 2 * (old.split('\r\n').length - 1) > old.split('\n').length - 1;
  const mark = old.startsWith('\uFEFF') ? '\uFEFF' : '';
  const bytes = Buffer.from(mark + (isMostlyCrlf ? text.replace(/\r?\n/g, '\r\n') : text), encoding);
  return isBigEndian ? bytes.swap16() : bytes;
}
