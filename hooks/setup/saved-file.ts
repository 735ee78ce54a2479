import { accessSync, constants, existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, UserError } from '../../config/errors.ts';
import { followLinks } from '../../config/paths.ts';
import { PRIVATE_FILE, writeAtomically } from '../../store/private-file.ts';

const ENCODINGS = [
  { mark: [0xff, 0xfe], charset: 'utf16le', isSwapped: false },
  { mark: [0xfe, 0xff], charset: 'utf16le', isSwapped: true },
  { mark: [0xef, 0xbb, 0xbf], charset: 'utf8', isSwapped: false },
] as const;
const PLAIN = { mark: [], charset: 'utf8', isSwapped: false } as const;

/** Someone else's file, read so that it can be written back in the same form. */
export interface SavedFile {
  bytes: Buffer;
  /** With its own line endings, and without a byte order mark. */
  text: string;
  mode: number;
}

export function readSaved(file: string): SavedFile | undefined {
  if (!existsSync(file)) return undefined;
  const stats = statSync(file);
  if (!stats.isFile()) throw new UserError(`${file} is not a regular file`);
  const bytes = readFileSync(file);
  const { mark, charset, isSwapped } = encodingOf(bytes);
  const body = Buffer.from(bytes.subarray(mark.length));
  return {
    bytes,
    text: (isSwapped && body.length % 2 === 0 ? body.swap16() : body).toString(charset),
    mode: stats.mode & 0o777,
  };
}

/** `text` in the encoding that the file has now. */
export function encodeLike(saved: SavedFile | undefined, text: string, file: string): Buffer {
  const { mark, charset, isSwapped } = saved ? encodingOf(saved.bytes) : PLAIN;
  const encode = (content: string): Buffer => {
    const body = Buffer.from(content, charset);
    return Buffer.concat([Buffer.from(mark), isSwapped ? body.swap16() : body]);
  };
  if (saved && !encode(saved.text).equals(saved.bytes)) {
    const line = saved.text.slice(0, saved.text.indexOf('\ufffd')).split('\n').length;
    throw new UserError(`${file}: line ${line} is not valid UTF-8; save the file as UTF-8`);
  }
  return encode(text);
}

/** Writes through any symlink, so that the link survives. No `bytes` removes the file. */
export function writeSaved(file: string, bytes: Buffer | undefined, mode = PRIVATE_FILE): void {
  const target = followLinks(file);
  refuseUnwritable(file);
  if (bytes) {
    mkdirSync(dirname(target), { recursive: true });
    writeAtomically(target, bytes, { mode, durable: true });
  } else rmSync(target, { force: true });
}

export function refuseUnwritable(file: string): void {
  const obstacle = obstacleToWriting(file);
  if (obstacle) throw new UserError(`cannot write ${file}: ${obstacle}`);
}

/** Why a file can be neither made nor replaced, as far as that shows without trying. */
export function obstacleToWriting(file: string): string | undefined {
  const target = followLinks(file);
  let folder = dirname(target);
  while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  if (!statSync(folder).isDirectory()) return `${folder} is not a folder`;
  // Replacing a file by a rename would get round its being read-only.
  const locked = [target, folder].find(isReadOnly);
  return locked && `${locked === file ? 'it' : locked} is read-only`;
}

function isReadOnly(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return false;
  } catch (error) {
    return errorCode(error) !== 'ENOENT';
  }
}

function encodingOf(bytes: Buffer): (typeof ENCODINGS)[number] | typeof PLAIN {
  return ENCODINGS.find(({ mark }) => mark.every((byte, index) => bytes[index] === byte)) ?? PLAIN;
}
