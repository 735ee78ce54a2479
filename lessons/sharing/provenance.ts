import { readdirSync, statSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import {
  followLinks,
  type Project,
  readTextFile,
  repositoryPath,
  SECOND,
  unlessUnreadable,
} from '../../config/index.ts';
import { contentHash } from '../file/index.ts';

/** Between the time that git puts in a log's entry and the time that the disk gives to the write. */
const CLOCK_SLACK_MS = 5 * SECOND;
const MAX_BRANCHES = 200;

/**
 * What a git folder says about where it comes from. Whoever hands out a folder can write anything in it, but cannot
 * choose when the disk says that its files were written. So a log's entry counts only when the two times agree.
 * Addresses are hashed, since a URL may hold a password.
 */
export interface Provenance {
  /** The address of `origin`. A mere claim. */
  origin?: string;
  /** The addresses that git, on this machine, cloned it from, fetched from or pushed to. */
  sources: string[];
  /** It was cloned or begun on this machine, and not unpacked. */
  isMadeHere: boolean;
  /** The log's entry for the clone, which its copies have and no stranger knows. */
  clone?: string;
  /** The folder that it was cloned from, if that is on this machine. */
  parent?: string;
}

/** Reads git's files, and starts no process. */
export function readProvenance({ gitFolder, location }: Project): Provenance {
  if (!gitFolder) return { sources: [], isMadeHere: false };
  const log = readLog(join(gitFolder, 'logs', 'HEAD'));
  const first = log?.entries[0] ?? '';
  const isMadeHere = log !== undefined && wasWrittenAt(first, log.bornAt);
  const clonedFrom = /\tclone: from (.+)/.exec(first)?.[1];
  const url = originUrl(gitFolder);
  const origin = url && addressOf(url, location);
  const source = clonedFrom && addressOf(clonedFrom, location);
  // A clone of one repository does not become another by changing its remote.
  const isInTouch = (!source || source === origin) && hasReachedOrigin(gitFolder);
  return {
    origin,
    sources: [...new Set([isMadeHere && source, isInTouch && origin].filter((one) => typeof one === 'string'))],
    isMadeHere,
    clone: clonedFrom && contentHash(first),
    parent: clonedFrom && localPath(clonedFrom, location),
  };
}

/** The same for each way to write one address: HTTPS or SSH, with a user or none, with `.git` or without. */
export function addressOf(url: string, base: string): string {
  const path = localPath(url, base);
  const plain = path ?? url.replace(/^[\w+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?|^(?:[^/@]*@)?([^/:]+):\/?/, '$1$2/');
  const address = plain.replace(/\/+/g, '/').replace(/(?:\.git)?\/?$/, '');
  return contentHash(path ? address : address.toLowerCase());
}

function localPath(url: string, base: string): string | undefined {
  const path = url.replace(/^file:\/\//, '');
  if (!isAbsolute(path) && /^[^/]+:/.test(path)) return undefined;
  const full = resolve(base, path);
  return repositoryPath(unlessUnreadable(() => followLinks(full)) ?? full);
}

function originUrl(gitFolder: string): string | undefined {
  const config = unlessUnreadable(() => readTextFile(join(gitFolder, 'config'))) ?? '';
  const section = config.split(/^[ \t]*\[/m).find((one) => one.startsWith('remote "origin"]'));
  const value = /^[ \t]*url[ \t]*=(.+)/im.exec(section ?? '')?.[1];
  return value?.trim().replace(/\\(.)|"/g, '$1') || undefined;
}

function hasReachedOrigin(gitFolder: string): boolean {
  const folder = join(gitFolder, 'logs', 'refs', 'remotes', 'origin');
  return (unlessUnreadable(() => readdirSync(folder)) ?? []).slice(0, MAX_BRANCHES).some((branch) => {
    const log = readLog(join(folder, branch));
    return log !== undefined && wasWrittenAt(log.entries.at(-1) ?? '', log.changedAt);
  });
}

function readLog(file: string): { entries: string[]; bornAt: number; changedAt: number } | undefined {
  return unlessUnreadable(() => {
    const text = readTextFile(file);
    if (!text) return undefined;
    const { birthtimeMs, ctimeMs } = statSync(file);
    return { entries: text.trimEnd().split('\n'), bornAt: birthtimeMs || ctimeMs, changedAt: ctimeMs };
  });
}

function wasWrittenAt(entry: string, time: number): boolean {
  const seconds = /> (\d+) [+-]\d{4}(?:\t|$)/.exec(entry)?.[1];
  return Math.abs(Number(seconds) * SECOND - time) <= CLOCK_SLACK_MS;
}
