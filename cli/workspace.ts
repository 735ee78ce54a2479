import { currentHost, openWorkspace, UserError, userConfigFile, type Workspace } from '../config/index.ts';
import { warn } from './terminal.ts';

/** Unlike a hook, a command stops at a fault in the user's config. One in a repository's is not theirs to mend. */
export async function currentWorkspace(): Promise<Workspace> {
  const workspace = await openWorkspace(currentHost(), process.cwd());
  const own = workspace.configProblems.find((problem) => problem.includes(userConfigFile(workspace.home)));
  if (own) throw new UserError(own);
  for (const problem of workspace.configProblems) warn(problem);
  return workspace;
}
