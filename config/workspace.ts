import { type Host, unloopHome } from './host.ts';
import { loadConfig } from './load.ts';
import { findProject, type Project } from './project.ts';
import type { Config } from './schema.ts';

/** Everything that depends on where and when unloop was called. */
export interface Workspace {
  host: Host;
  /** unloop's own folder, not the user's home. */
  home: string;
  project: Project;
  config: Config;
  configProblems: string[];
  /** Milliseconds since 1970. The only clock that features read, so that tests and replay can set it. */
  now: number;
}

export async function openWorkspace(host: Host, cwd: string, now = Date.now()): Promise<Workspace> {
  const home = unloopHome(host);
  const project = findProject(cwd, home);
  const { config, problems } = await loadConfig(home, project);
  return { host, home, project, config, configProblems: problems, now };
}
