import type { Workspace } from '../config/workspace.ts';
import { openActivity } from '../hooks/activity.ts';
import { openMutes } from '../hooks/mutes.ts';
import { readTotals } from '../hooks/totals.ts';

export async function readStatus(workspace: Workspace) {
  const { attempts, sessions } = readTotals(workspace.home);
  return {
    attempts,
    sessions,
    recentNotes: openActivity(workspace.home).read().recentNotes,
    mutes: openMutes(workspace).read(),
    warnings: workspace.configProblems,
  };
}

export function renderStatus(status: Awaited<ReturnType<typeof readStatus>>): string {
  return [
    `${status.attempts} calls recorded`,
    ...status.recentNotes.map((note) => `${note.name}: ${note.why}`),
    ...status.warnings,
  ].join('\n');
}
