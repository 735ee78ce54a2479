import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { errorCode, UserError } from './errors.ts';

const MAX_LINKS = 40;

const FOREIGN_FOLDERS = ['.git', 'node_modules'];

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Like `realpath`, but also for a file yet to be made, and for a link to one. */
export function followLinks(path: string, linksLeft = MAX_LINKS): string {
  if (existsSync(path)) return realpathSync.native(path);
  if (dirname(path) === path) return path;
  const folder = followLinks(dirname(path), linksLeft);
  const entry = join(folder, basename(path));
  if (!isLink(entry)) return entry;
  if (linksLeft === 0) throw new UserError(`${path} is a loop of links.`);
  return followLinks(resolve(folder, readlinkSync(entry)), linksLeft - 1);
}

/** The path and those above it, as far as they do not exist. */
export function missingPaths(path: string): string[] {
  return existsSync(path) || dirname(path) === path ? [] : [path, ...missingPaths(dirname(path))];
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return false;
    throw error;
  }
}

export function isInRepository(root: string, path: string): boolean {
  const real = isInside(path, root) ? unlessUnreadable(() => followLinks(path)) : undefined;
  if (real === undefined || !isInside(real, root)) return false;
  return !relative(root, real)
    .toLowerCase()
    .split(sep)
    .some((part) => FOREIGN_FOLDERS.includes(part));
}

/** One odd file must not hide the others. */
export function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError || errorCode(error)) return undefined;
    throw error;
  }
}
