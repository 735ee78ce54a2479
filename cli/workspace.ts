import { UserError } from '../config/errors.ts';
import { currentHost } from '../config/host.ts';
import { openWorkspace, type Workspace } from '../config/workspace.ts';

/** The workspace of the current folder. Unlike a hook, a command does not go on with a bad config. */
export async function currentWorkspace(): Promise<Workspace> {
  const workspace = await openWorkspace(currentHost(), process.cwd());
  if (workspace.configProblems.length > 0) throw new UserError(workspace.configProblems.join('\n'));
  return workspace;
}
