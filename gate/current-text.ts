import { readTextFile, UserError } from '../config/index.ts';
import { decode, decodesExactly, encodeLike } from '../text/index.ts';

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
export function encodeEdit(original: Buffer, text: string, file: string): Buffer {
  if (!decodesExactly(original)) {
    throw new UserError(`${file} is neither UTF-8 nor UTF-16, and an edit would garble it. Save it as UTF-8 first.`);
  }
  const old = decode(original);
  const isMostlyCrlf = 2 * (old.split('\r\n').length - 1) > old.split('\n').length - 1;
  return encodeLike(original, isMostlyCrlf ? text.replace(/\r?\n/g, '\r\n') : text);
}
