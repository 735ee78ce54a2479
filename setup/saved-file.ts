import { randomUUID } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode, followLinks, UserError } from '../config/index.ts';
import { PRIVATE_FILE, renamePatiently, writeAtomically } from '../store/index.ts';
import { decode, decodesExactly, encodeLike } from '../text/index.ts';

const STAGED = 'staged-';
/** What `writeAtomically` adds to a file's name. */
const TEMPORARY_SUFFIX = /\.\d+-[a-z0-9]+\.tmp$/;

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
  return { bytes, text: decode(bytes), mode: stats.mode & 0o777 };
}

/** `text` in the encoding that the file has now. */
export function encodeSaved(saved: SavedFile | undefined, text: string, file: string): Buffer {
  if (!saved) return Buffer.from(text);
  if (!decodesExactly(saved.bytes)) {
    const line = saved.text.slice(0, saved.text.indexOf('\ufffd')).split('\n').length;
    throw new UserError(`${file}: line ${line} is not valid UTF-8; save the file as UTF-8`);
  }
  return encodeLike(saved.bytes, text);
}

/** Writes through any symlink, so that the link survives. No `bytes` removes the file. */
export function writeSaved(home: string, file: string, bytes: Buffer | undefined, mode = PRIVATE_FILE): void {
  const target = followLinks(file);
  refuseUnwritable(file);
  if (bytes) {
    mkdirSync(dirname(target), { recursive: true });
    replaceFromHome(home, target, bytes, mode);
  } else rmSync(target, { force: true });
}

/** The new content waits in unloop's home, so that a kill leaves no copy of the user's settings beside them. */
function replaceFromHome(home: string, target: string, bytes: Buffer, mode: number): void {
  const staged = join(home, STAGED + randomUUID());
  try {
    writeAtomically(staged, bytes, { mode, durable: true });
    renamePatiently(staged, target);
  } catch (error) {
    // No rename crosses file systems.
    if (errorCode(error) !== 'EXDEV') throw error;
    writeAtomically(target, bytes, { mode, durable: true });
  } finally {
    rmSync(staged, { force: true });
  }
}

/** What a killed `writeSaved` has left, in unloop's home or beside one of `files`. */
export function findLeftovers(home: string, files: readonly string[]): string[] {
  const targets = new Set(files.map((file) => followLinks(file)));
  const beside = [...new Set([...targets].map((target) => dirname(target)))]
    .flatMap(entriesOf)
    .filter((entry) => TEMPORARY_SUFFIX.test(entry) && targets.has(entry.replace(TEMPORARY_SUFFIX, '')));
  return [...entriesOf(home).filter((entry) => basename(entry).startsWith(STAGED)), ...beside];
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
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
