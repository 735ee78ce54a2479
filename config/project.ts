import { createHash } from 'node:crypto';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isJsonObject, tryParseJson } from '../text/index.ts';
import { unlessUnreadable } from './paths.ts';
import { readTextFile } from './text-file.ts';

const POINTER_MAX_BYTES = 4096;
/** No real folder has a longer path, and climbing one takes quadratic time. */
const MAX_PATH_LENGTH = 4096;

export const PROJECT_ID = /^[\w-]*-[0-9a-f]{12}$/;

export interface Project {
  /** Names its folder in unloop's home. Not keyed, so that lessons outlive a lost key. Its clones share it. */
  id: string;
  /** Names the folder that holds trust in its team lessons, which each clone has for itself. */
  ownId: string;
  /** Tells this git folder from any other on the disk, wherever it is moved. */
  mark: string;
  /** unloop's home has a record of it at this place. Until then its ids are made from its path. */
  isRecorded?: boolean;
  /** The top of this worktree; outside git, the working directory. */
  root: string;
  /** The top of the main worktree. From a linked worktree whose git folder is not a `.git`, that folder. */
  location: string;
  /** The git common directory, which all of a project's worktrees share. */
  gitFolder?: string;
}

/** Found without starting git. Worktrees are one project, and with `home`, so are the clones that it has on record. */
export function findProject(cwd: string, home?: string): Project {
  const start = realPath(cwd.slice(0, MAX_PATH_LENGTH));
  for (let folder = start; ; folder = dirname(folder)) {
    const git = findGitFolder(folder);
    if (git) {
      const repository = repositoryPath(git.gitFolder);
      const location = git.isLinked ? repository : folder;
      return { ...identify(repository, git.gitFolder, home), root: folder, location, gitFolder: git.gitFolder };
    }
    if (folder === dirname(folder)) return { ...identify(start, undefined, home), root: start, location: start };
  }
}

/** Whether two checkouts are worktrees of one clone, or the same plain folder. */
export function isSameClone(one: Project, other: Project): boolean {
  return (one.gitFolder ?? one.root) === (other.gitFolder ?? other.root);
}

/** The record of which project a checkout belongs to. `lessons/sharing/checkouts.ts` writes it. */
export function checkoutFile(home: string, mark: string): string {
  return join(home, 'checkouts', `${mark}.json`);
}

/** What a project's id is made from. `.git` is dropped so that a folder keeps its lessons when `git init` is run in it. */
export function repositoryPath(gitFolder: string): string {
  return basename(gitFolder) === '.git' ? dirname(gitFolder) : gitFolder;
}

/** Where a project's private lessons and state live. */
export function projectFolder(home: string, project: Pick<Project, 'id'>): string {
  return join(home, 'projects', project.id);
}

function identify(path: string, gitFolder?: string, home?: string): Omit<Project, 'root' | 'location'> {
  const byPath = idOf(path);
  const mark = (gitFolder && markOf(gitFolder)) ?? byPath;
  const text = home && unlessUnreadable(() => readTextFile(checkoutFile(home, mark)));
  const stored = text && tryParseJson(text);
  const { id, ownId, path: lastSeenAt } = isJsonObject(stored) && isJsonObject(stored.data) ? stored.data : {};
  if (isId(id) && isId(ownId)) return { id, ownId, mark, isRecorded: lastSeenAt === path };
  return { id: byPath, ownId: byPath, mark };
}

function isId(value: unknown): value is string {
  return typeof value === 'string' && PROJECT_ID.test(value);
}

/** Inodes are reused, so there is none on a disk without birth times, for which Node gives 0 or the change time. */
function markOf(folder: string): string | undefined {
  const stats = unlessUnreadable(() => statSync(folder, { bigint: true }));
  return stats?.birthtimeNs && stats.birthtimeNs !== stats.ctimeNs ? `${stats.ino}-${stats.birthtimeNs}` : undefined;
}

function idOf(path: string): string {
  const name = basename(path)
    .replace(/[^\w-]/g, '_')
    .slice(0, 40);
  return `${name}-${createHash('sha256').update(path).digest('hex').slice(0, 12)}`;
}

function findGitFolder(folder: string): { gitFolder: string; isLinked: boolean } | undefined {
  const dotGit = join(folder, '.git');
  try {
    const stats = statSync(dotGit, { throwIfNoEntry: false });
    if (!stats) return undefined;
    // Codex's sandbox puts an empty `.git` in each folder that it may write to, the temporary one included.
    if (stats.isDirectory())
      return existsSync(join(dotGit, 'HEAD')) ? { gitFolder: dotGit, isLinked: false } : undefined;
    const pointer = /^gitdir: (.+)/.exec(readTextFile(dotGit, POINTER_MAX_BYTES) ?? '')?.[1];
    if (!pointer) return undefined;
    const gitDir = resolve(folder, pointer.trim());
    // A submodule and a `--separate-git-dir` clone have a pointer too, but no `commondir`.
    const commonDir = readTextFile(join(gitDir, 'commondir'), POINTER_MAX_BYTES)?.trim();
    return { gitFolder: realPath(resolve(gitDir, commonDir ?? '.')), isLinked: commonDir !== undefined };
  } catch {
    return undefined;
  }
}

/** Old transcripts name folders that are gone; those keep the path as given. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}
