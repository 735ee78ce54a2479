import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { claudeFolder, codexFolder } from '../agents/index.ts';
import { followLinks, type Host, isInside, UserError, type Workspace } from '../config/index.ts';

const MARKDOWN = /\.(?:md|mdx|markdown)$/i;

/** Where a change list may write, besides the user's own folders. */
export interface Bounds {
  root: string;
  allowedFolder?: string;
}

export interface Destination {
  /** The file with all links followed: where its text is written. */
  target: string;
  /** The file with only its folder's links followed: what is removed, so that a link's target survives. */
  entry: string;
  isShared: boolean;
}

/** The user's own links are followed anywhere. A repository's are data, and must stay inside it. */
export function destinationOf(file: string, { root, allowedFolder }: Bounds, { home, host }: Workspace): Destination {
  const path = resolve(file);
  if (!MARKDOWN.test(path)) throw new UserError(`${path} is not a Markdown file, and unloop writes no other kind.`);
  const place = { target: followLinks(path), entry: join(followLinks(dirname(path)), basename(path)) };
  const agentFolders = agentFoldersOf(host);
  if (agentFolders.some((folder) => isInside(place.target, followLinks(join(folder, 'plugins'))))) {
    throw new UserError(`${path} belongs to a plugin, whose files are never edited. Make a local copy instead.`);
  }
  // A repository may itself be checked out below an agent's folder, as Codex's worktrees are.
  const isOwn = [home, ...agentFolders].some(
    (folder) => isInside(path, folder) && !(isInside(path, root) && isInside(dirname(root), folder)),
  );
  if (isOwn) return { ...place, isShared: false };

  const fence = [root, allowedFolder].find((folder) => folder !== undefined && isInside(path, folder));
  if (fence === undefined) throw new UserError(`${path} is outside this project and your agents' folders.`);
  if (!existsSync(fence)) throw new UserError(`${fence} no longer exists.`);
  const realFence = followLinks(fence);
  for (const real of [place.target, place.entry]) {
    if (!isInside(real, realFence)) throw new UserError(`${path} links to ${real}, which is outside ${fence}.`);
    if (!MARKDOWN.test(real) || relative(realFence, real).toLowerCase().split(sep).includes('.git')) {
      throw new UserError(`${path} leads to ${real}, which unloop does not write to.`);
    }
  }
  return { ...place, isShared: fence === root };
}

export function agentFoldersOf(host: Host): string[] {
  return [claudeFolder(host), codexFolder(host), join(host.userHome, '.agents')];
}
