import { join, resolve } from 'node:path';
import { claudeFolder } from '../../agents/claude/folder.ts';
import { codexFolder } from '../../agents/codex/folder.ts';
import type { Workspace } from '../../config/workspace.ts';
import { isInside } from '../gate/places.ts';

/** Whether a lesson was promoted to a file that this agent never reads, so that its brief must still give it. */
export function isAnotherAgents({ host, project }: Workspace, promoted: string, agentId: string | undefined): boolean {
  const file = resolve(project.root, promoted);
  // A worktree may itself lie below an agent's folder.
  const isInProject = isInside(file, project.root) && project.root !== host.userHome;
  const folders = isInProject
    ? { claude: join(project.root, '.claude') }
    : { claude: claudeFolder(host), codex: codexFolder(host) };
  return Object.entries(folders).some(([id, folder]) => agentId && id !== agentId && isInside(file, folder));
}
