import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { InstallSite, Launch, Placement } from '../agents/index.ts';
import { findProject, isSameClone } from '../config/index.ts';
import { ANY_LAUNCH, hooksPart, type Part, type Target } from './parts.ts';
import { type InstallRecord, isSamePart } from './record.ts';

/** An agent's hooks in another worktree of the same project. */
interface Sibling {
  site: InstallSite;
  launch: Launch;
  placements: Placement[];
  /** Whether the agent reads one list of hooks for both worktrees. */
  sharesHooks: boolean;
}

export function findSiblings(target: Target, site: InstallSite, { parts }: InstallRecord): Sibling[] {
  if (site.scope === 'user') return [];
  const ownLists = hooksPart(target, site, ANY_LAUNCH).placements.filter(({ kind }) => kind === 'hooks');
  return parts.flatMap(({ kind, agent, place, launch }) => {
    if (kind !== 'hooks' || agent !== target.agent.id || !launch) return [];
    if (place === site.project.root || !existsSync(join(place, '.git'))) return [];
    const other = { ...site, project: findProject(place) };
    if (!isSameClone(other.project, site.project)) return [];
    const { placements } = hooksPart(target, other, launch);
    return { site: other, launch, placements, sharesHooks: ownLists.some((list) => isAmong(list, placements)) };
  });
}

/** How the hooks that the agent reads here were installed, from this worktree or another. */
export function installedLaunch(target: Target, site: InstallSite, record: InstallRecord): Launch | undefined {
  const part = hooksPart(target, site, ANY_LAUNCH);
  const own = record.parts.find((installed) => isSamePart(installed, part));
  return (own ?? findSiblings(target, site, record).find(({ sharesHooks }) => sharesHooks))?.launch;
}

/** The part without the entries that stay for as long as another worktree uses them. */
export function sparingShared(part: Part, siblings: readonly Sibling[]): Part {
  const placements = part.placements.filter(
    (placement) => !siblings.some((sibling) => isAmong(placement, sibling.placements)),
  );
  return { ...part, placements };
}

function isAmong(entry: Placement, placements: readonly Placement[]): boolean {
  return placements.some((used) => {
    if (used.file !== entry.file) return false;
    if (used.kind === 'hooks') return entry.kind === 'hooks';
    return used.kind === 'server' && entry.kind === 'server' && used.value && isDeepStrictEqual(used.path, entry.path);
  });
}
