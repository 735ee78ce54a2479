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
  /** The top of the main worktree, the same for all of a project's worktrees. */
  location: string;
}

/** A project is a git common directory, so worktrees share it. Found without starting git. */
export function findProject(cwd: string): Project {
  const start = realPath(cwd.slice(0, MAX_PATH_LENGTH));
  for (let folder = start; ; folder = dirname(folder)) {
    const commonDir = gitCommonDir(folder);
    // `.git` is dropped so that a folder keeps its lessons when `git init` is run in it.
    if (commonDir) return projectAt(folder, basename(commonDir) === '.git' ? dirname(commonDir) : commonDir);
    if (folder === dirname(folder)) return projectAt(start, start);
  }
}

/** Where a project's private lessons and state live. */
export function projectFolder(home: string, project: Pick<Project, 'id'>): string {
  return join(home, 'projects', project.id);
}

function projectAt(root: string, location: string): Project {
  const name = basename(location)
    .replace(/[^\w-]/g, '_')
    .slice(0, 40);
  return { id: `${name}-${createHash('sha256').update(location).digest('hex').slice(0, 12)}`, root, location };
}

function gitCommonDir(folder: string): string | undefined {
  const dotGit = join(folder, '.git');
  try {
    const stats = statSync(dotGit, { throwIfNoEntry: false });
    if (!stats) return undefined;
    // Codex's sandbox puts an empty `.git` in each folder that it may write to, the temporary one included.
    if (stats.isDirectory()) return existsSync(join(dotGit, 'HEAD')) ? dotGit : undefined;
    const pointer = /^gitdir: (.+)/.exec(readTextFile(dotGit, POINTER_MAX_BYTES) ?? '')?.[1];
    if (!pointer) return undefined;
    const gitDir = resolve(folder, pointer.trim());
    return realPath(resolve(gitDir, readTextFile(join(gitDir, 'commondir'), POINTER_MAX_BYTES)?.trim() ?? '.'));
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
