import { createHash } from 'node:crypto';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readTextFile } from './text-file.ts';

const POINTER_MAX_BYTES = 4096;
/** No real folder has a longer path, and climbing one takes quadratic time. */
const MAX_PATH_LENGTH = 4096;

export interface Project {
  /** Names its folder in unloop's home. Not keyed, so that lessons outlive a lost key. */
  id: string;
  /** The top of this worktree; outside git, the working directory. */
  root: string;
  /** The top of the main worktree. From a linked worktree whose git folder is not a `.git`, that folder. */
  location: string;
  /** The git common directory, which all of a project's worktrees share. */
  gitFolder?: string;
}

/** A project is a git common directory, so worktrees share it. Found without starting git. */
export function findProject(cwd: string): Project {
  const start = realPath(cwd.slice(0, MAX_PATH_LENGTH));
  for (let folder = start; ; folder = dirname(folder)) {
    const git = findGitFolder(folder);
    if (git) {
      const repository = repositoryPath(git.gitFolder);
      const location = git.isLinked ? repository : folder;
      return { id: idOf(repository), root: folder, location, gitFolder: git.gitFolder };
    }
    if (folder === dirname(folder)) return { id: idOf(start), root: start, location: start };
  }
}

/** What a project's id is made from. `.git` is dropped so that a folder keeps its lessons when `git init` is run in it. */
export function repositoryPath(gitFolder: string): string {
  return basename(gitFolder) === '.git' ? dirname(gitFolder) : gitFolder;
}

/** Where a project's private lessons and state live. */
export function projectFolder(home: string, project: Pick<Project, 'id'>): string {
  return join(home, 'projects', project.id);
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
