import { dirname } from 'node:path';
import type { Scope, Transport } from '../../agents/registration.ts';
import { currentHost } from '../../config/host.ts';
import { runtimeFolder } from '../../config/runtime.ts';
import { openWorkspace, type Workspace } from '../../config/workspace.ts';
import { applyPlan } from '../../hooks/setup/apply.ts';
import { installedLauncher, isOnPath } from '../../hooks/setup/launcher.ts';
import type { Locale } from '../../hooks/setup/locales/phrases.ts';
import { allTargets } from '../../hooks/setup/parts.ts';
import { makePlan, type Request } from '../../hooks/setup/plan.ts';
import { backupFolder, openRecord } from '../../hooks/setup/record.ts';
import { installRequest, uninstallRequest, type Wishes } from '../../hooks/setup/request.ts';
import { selfTest } from '../../hooks/setup/self-test.ts';
import { confirm, isInteractive, print, warn } from '../terminal.ts';
import { printHookConfig } from './hook-config.ts';
import { offerExtras, offerLauncher } from './offers.ts';
import { showPlan } from './show-plan.ts';

interface Options {
  agent?: string[];
  target?: string;
  scope: Scope;
  transport?: Transport;
  locale?: Locale[];
  withHooks?: boolean;
  yes?: boolean;
  dryRun?: boolean;
  printHookConfig?: boolean;
  force?: boolean;
  uninstall?: boolean;
}

export async function install(options: Options): Promise<void> {
  // A bad config must not stand in the way of an upgrade or an uninstall.
  const workspace = await openWorkspace(currentHost(), process.cwd());
  for (const problem of workspace.configProblems) warn(problem);
  const { agent: agents = [], target, scope, transport, locale: locales, withHooks = false, force = false } = options;
  const wishes: Wishes = { agents, target, scope, transport, locales, withHooks, force, source: runtimeFolder() };
  if (options.printHookConfig) return printHookConfig(workspace, wishes);
  if (options.uninstall) return uninstall(workspace, wishes, options);

  const mayAsk = isInteractive() && !options.yes && !options.dryRun;
  const everything = await installRequest(workspace, wishes);
  const request = mayAsk ? await offerLauncher(everything) : everything;
  await warnOfPlugins(workspace, request, scope);
  const outcome = await carryOut(request, options);
  if (outcome === 'stopped') return;
  print(outcome === 'done' ? 'Installed.' : 'Already up to date.');
  if (request.runtime) {
    await finish(workspace, request, scope, outcome === 'done');
    if (mayAsk && !process.exitCode && workspace.configProblems.length === 0) await offerExtras(workspace);
  } else if (!target) print('That is the skills alone. Add --with-hooks to catch loops and recall lessons.');
}

async function warnOfPlugins({ host, project }: Workspace, { add }: Request, scope: Scope): Promise<void> {
  for (const { agent, registration } of await allTargets()) {
    if (add.some((part) => part.agent === agent.id) && registration.hasPlugin?.({ host, project, scope })) {
      warn(`${agent.title} already has unloop as a plugin; one of the two is enough`);
    }
  }
}

async function uninstall(workspace: Workspace, wishes: Wishes, options: Options): Promise<void> {
  const outcome = await carryOut(await uninstallRequest(workspace, wishes), options);
  if (outcome === 'stopped') return;
  print(outcome === 'done' ? `Uninstalled. Your lessons are kept in ${workspace.home}.` : 'Nothing to remove.');
  const { parts } = openRecord(workspace.home).read();
  for (const { agent, place } of parts.filter(({ kind }) => kind === 'hooks')) {
    print(`Still installed for ${agent} in ${place}.`);
  }
}

async function carryOut(request: Request, options: Options): Promise<'done' | 'unchanged' | 'stopped'> {
  const plan = makePlan(request);
  showPlan(plan);
  if (options.dryRun) {
    print(plan.isEmpty ? 'Nothing would change.' : 'Dry run: nothing was written.');
    return 'stopped';
  }
  if (plan.isEmpty) return 'unchanged';
  if (!(await confirm('Make these changes?', options))) {
    print('Nothing was written.');
    return 'stopped';
  }
  // Planned afresh, since a running agent may have saved its settings while the question was open.
  applyPlan(makePlan(request));
  if (plan.changes.some(({ backup }) => backup)) print(`Backups are in ${backupFolder(plan.home)}.`);
  return 'done';
}

async function finish(
  { host, home, project }: Workspace,
  request: Request,
  scope: Scope,
  hasChanged: boolean,
): Promise<void> {
  const site = { host, project, scope };
  for (const target of await allTargets()) {
    const launch = request.add.find(({ kind, agent }) => kind === 'hooks' && agent === target.agent.id)?.launch;
    if (!launch) continue;
    const { level, message } = await selfTest(target, site, launch);
    print(`\n${target.agent.title}: self-test ${level === 'ok' ? 'passed' : 'FAILED'}: ${message}.`);
    if (level !== 'ok') process.exitCode = 1;
    const steps = hasChanged ? target.registration.nextSteps?.(site) : undefined;
    for (const step of steps ?? []) print(`  Next: ${step}`);
  }
  const launcher = installedLauncher(openRecord(home).read());
  if (launcher && !isOnPath(host, dirname(launcher)))
    print(`\nAdd ${dirname(launcher)} to your PATH to use \`unloop\`.`);
}
