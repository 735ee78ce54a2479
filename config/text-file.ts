import { readFileSync, statSync } from 'node:fs';
import { decodeText } from '../text/index.ts';
import { errorCode, UserError } from './errors.ts';

const DEFAULT_MAX_BYTES = 1024 * 1024;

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
