import { dirname } from 'node:path';
import { type InstallSite, type Launch, posixWord, type Scope } from '../../agents/index.ts';
import { findLastingPrograms, type Workspace } from '../../config/index.ts';
import {
  allTargets,
  type InstallRequest,
  installedLauncher,
  isOnPath,
  openRecord,
  saveBytecode,
  selfTest,
  type Target,
} from '../../setup/index.ts';
import { print } from '../terminal.ts';

/** Tests the hooks that were installed, and says what is left for the user to do. */
export async function finishInstall(
  workspace: Workspace,
  { add }: InstallRequest,
  scope: Scope,
  hasChanged: boolean,
): Promise<void> {
  const site = { host: workspace.host, project: workspace.project, scope };
  for (const target of await allTargets()) {
    const launch = add.find(({ kind, agent }) => kind === 'hooks' && agent === target.agent.id)?.launch;
    if (launch) await finishAgent(target, site, launch, hasChanged);
  }
  const launch = add.find((part) => part.launch)?.launch;
  if (!launch) return;
  // Without it a hook is only slower, and the self-test has reported a hook that fails.
  await saveBytecode(launch.node, dirname(launch.entry)).catch(() => undefined);
  showHowToRun(workspace, launch);
}

async function finishAgent(target: Target, site: InstallSite, launch: Launch, hasChanged: boolean): Promise<void> {
  const { agent, registration } = target;
  const { level, message } = await selfTest(target, site, launch);
  print(`\n${agent.title}: self-test ${level === 'ok' ? 'passed' : 'FAILED'}: ${message}.`);
  if (level !== 'ok') process.exitCode = 1;
  // The self-test passes by the agent, whose settings may turn hooks off. Its CLI is not started here.
  for (const finding of (await registration.check?.(site, undefined)) ?? []) {
    if (finding.level === 'problem') print(`  But ${finding.message}. ${finding.remedy}`);
  }
  if (hasChanged) for (const step of registration.nextSteps?.(site) ?? []) print(`  Next: ${step}`);
}

function showHowToRun({ host, home }: Workspace, { entry }: Launch): void {
  const launcher = installedLauncher(openRecord(home).read());
  if (launcher) {
    if (!isOnPath(host, dirname(launcher))) print(`\nAdd ${dirname(launcher)} to your PATH to use \`unloop\`.`);
  } else if (findLastingPrograms(host, 'unloop').length === 0) {
    const word = host.platform === 'win32' ? `"${entry}"` : posixWord(entry);
    print(`\nThere is no \`unloop\` command on your PATH. In its place, run: node ${word}`);
  }
}
