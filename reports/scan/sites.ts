import { existsSync } from 'node:fs';
import { isAbsolute, join, resolve, sep, win32 } from 'node:path';
import { findProject, isSameClone, openWorkspace, type Project, type Workspace } from '../../config/index.ts';
import type { Call } from '../../detector/index.ts';
import { loadIgnoreCheck } from '../../hooks/index.ts';
import { GoneWorktrees } from './worktrees.ts';

const MAX_REMEMBERED = 1000;
const MAX_PATH_LENGTH = 4096;

/** A project as its hooks would see it: with the repository's own detection settings and ignore lists. */
export interface ProjectSite extends Pick<Workspace, 'project' | 'config'> {
  /** Where the calls' checkout began: the project's root, or a worktree that is gone. */
  top: string;
  /** Its folder is on this machine, and still there. */
  isPresent: boolean;
  isRepository: boolean;
  isIgnored(call: Call): boolean;
}

export class Sites {
  readonly #byFolder = new Map<string, ProjectSite>();
  readonly #worktrees = new GoneWorktrees();
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#worktrees.remember(workspace.project);
  }

  /** Split from `open`, so that reading awaits nothing on an ordinary call. */
  known(cwd: string): ProjectSite | undefined {
    return this.#byFolder.get(cwd);
  }

  async open(cwd: string): Promise<ProjectSite> {
    const { host, now } = this.#workspace;
    // A path of another platform would be taken as relative to the current folder.
    const isLocal = isAbsolute(cwd) && cwd.length < MAX_PATH_LENGTH && !cwd.includes('\0');
    const location = cwd.slice(0, MAX_PATH_LENGTH);
    const worktree = isLocal && isCheckedOut(cwd) ? undefined : this.#worktrees.find(location);
    const folder = worktree?.repository ?? location;
    const { project, config } = isLocal
      ? await openWorkspace(host, folder, now)
      : { ...this.#workspace, project: { id: folder, ownId: folder, mark: folder, root: folder, location: folder } };
    this.#worktrees.remember(project);
    const isPresent = isLocal && existsSync(project.root);
    const isRepository = isPresent && existsSync(join(project.root, '.git'));
    const top = worktree?.top ?? project.root;
    const site = {
      project,
      config,
      top,
      isPresent,
      isRepository,
      isIgnored: await loadIgnoreCheck({ project, config }),
    };
    if (this.#byFolder.size >= MAX_REMEMBERED) this.#byFolder.clear();
    if (cwd === location) this.#byFolder.set(cwd, site);
    return site;
  }
}

/** A subfolder may be gone from a worktree that is not. */
function isCheckedOut(cwd: string): boolean {
  if (existsSync(cwd)) return true;
  const { root, location } = findProject(cwd);
  return root !== location;
}

/** By its folder; or, as the report shows it, by its name. */
export function projectFilter(folderOrName: string): (site: ProjectSite) => boolean {
  const root = resolve(folderOrName);
  // From a missing folder the search would climb to whichever repository is above it.
  const project = existsSync(root) ? findProject(root) : { id: '', ownId: '', mark: '', root, location: root };
  return (site) => belongsTo(site, project) || site.project.root === root || nameOf(site.project) === folderOrName;
}

export function nameOf({ location }: Project): string {
  return win32.basename(location) || location;
}

/** A folder that is gone leads to no repository, so only its path shows that it was part of a project. */
export function belongsTo(site: ProjectSite, project: Project): boolean {
  return (
    site.project.id === project.id ||
    isSameClone(site.project, project) ||
    (!site.isRepository && site.project.root.startsWith(project.root + sep))
  );
}
