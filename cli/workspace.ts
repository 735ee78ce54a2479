import { currentHost, openWorkspace, UserError, userConfigFiles, type Workspace } from '../config/index.ts';
import { warn } from './terminal.ts';

/** Unlike a hook, a command stops at a fault in the user's config. One in a repository's is not theirs to mend. */
export async function currentWorkspace(): Promise<Workspace> {
  const workspace = await openWorkspace(currentHost(), process.cwd());
  const files = userConfigFiles(workspace.home);
  const own = workspace.configProblems.find((problem) => files.some((file) => problem.includes(file)));
  if (own) throw new UserError(own);
  for (const problem of workspace.configProblems) warn(problem);
  return workspace;
}
