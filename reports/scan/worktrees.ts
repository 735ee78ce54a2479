import { readdirSync } from 'node:fs';
import { dirname, join, resolve, win32 } from 'node:path';
import { type Project, readTextFile } from '../../config/index.ts';

/** In a repository or beside it: `shop/.worktrees/1`, `shop/.claude/worktrees/fix`, `shop.worktrees/fix`. */
const WITH_REPOSITORY = /^(.+?)(?:[\\/](?:\.\w+[\\/]|[._])?|[.-])worktrees[\\/][^\\/]+/;
/** In a tool's own folder, with the repository's name as one part of the path. */
const WITH_TOOL = [
  /^(.+?[\\/]\.codex[\\/]worktrees[\\/])[^\\/]+[\\/]([^\\/]+)/,
  /^(.+?[\\/](?:\.cursor[\\/]worktrees|\.claude-worktrees|conductor[\\/]workspaces)[\\/])([^\\/]+)[\\/][^\\/]+/,
];

export interface Worktree {
  top: string;
  /** The repository's folder. Where that is not known, a path that all its worktrees share and that ends in its name. */
  repository: string;
}

/** Tells whose worktree a folder was in, once it is gone and git cannot. */
export class GoneWorktrees {
  /** By the project's id. */
  readonly #known = new Map<string, { location: string; tops: string[] }>();

  remember({ id, location, gitFolder }: Project): void {
    if (gitFolder && !this.#known.has(id)) this.#known.set(id, { location, tops: recordedTops(gitFolder) });
  }

  find(folder: string): Worktree | undefined {
    const known = [...this.#known.values()];
    for (const { location, tops } of known) {
      const top = tops.find((one) => join(folder, '/').startsWith(join(one, '/')));
      if (top) return { top, repository: location };
    }
    for (const layout of WITH_TOOL) {
      const [top, toolFolder, name] = layout.exec(folder) ?? [];
      if (!top) continue;
      const [only, namesake] = known.filter(({ location }) => win32.basename(location) === name);
      return { top, repository: only && !namesake ? only.location : `${toolFolder}${name}` };
    }
    const [top, repository] = WITH_REPOSITORY.exec(folder) ?? [];
    return top && repository ? { top, repository } : undefined;
  }
}

/** Git keeps its record of a deleted worktree until that is pruned. */
function recordedTops(gitFolder: string): string[] {
  const records = join(gitFolder, 'worktrees');
  try {
    return readdirSync(records).flatMap((name) => {
      const dotGit = readTextFile(join(records, name, 'gitdir'))?.trim();
      return dotGit ? dirname(resolve(records, name, dotGit)) : [];
    });
  } catch {
    return [];
  }
}
