import { basename, join, resolve } from 'node:path';
import { claudeFolder } from '../../agents/claude/folder.ts';
import { codexFolder } from '../../agents/codex/folder.ts';
import { isInside } from '../../config/paths.ts';
import type { Workspace } from '../../config/workspace.ts';
import { findInstructions } from '../routing/repository.ts';

/** Whether a lesson was promoted to a file that this agent never reads, so that its brief must still give it. */
export function isAnotherAgents({ host, project }: Workspace, promoted: string, agentId: string | undefined): boolean {
  if (!agentId) return false;
  const file = resolve(project.root, promoted);
  const isClaude = agentId === 'claude';
  // The project comes first, since a worktree may itself lie below an agent's folder.
  if (!isInside(file, project.root) || project.root === host.userHome) {
    if (isInside(file, claudeFolder(host))) return !isClaude;
    if (isInside(file, codexFolder(host))) return agentId !== 'codex';
  }
  if (basename(file) === 'SKILL.md') return isInside(file, join(project.root, '.claude')) !== isClaude;
  if (basename(file) !== 'AGENTS.md') return !isClaude;
  if (!isClaude) return false;
  const { claude, imported } = findInstructions(project.root);
  return claude !== undefined && !imported.some((one) => basename(one) === 'AGENTS.md');
}
