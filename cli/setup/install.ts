import { findAgent } from '../../agents/index.ts';
import type { Scope, Transport } from '../../agents/registration.ts';
import { UsageError } from '../../config/errors.ts';
import { currentHost } from '../../config/host.ts';
import { runtimeFolder } from '../../config/runtime.ts';
import { openWorkspace, type Workspace } from '../../config/workspace.ts';
import { applyRequest } from '../../hooks/setup/apply.ts';
import type { Locale } from '../../hooks/setup/locales/phrases.ts';
import { allTargets } from '../../hooks/setup/parts.ts';
import { makePlan, type Request } from '../../hooks/setup/plan.ts';
import { backupFolder, openRecord } from '../../hooks/setup/record.ts';
import { installRequest, PLAIN_FOLDER, uninstallRequest, type Wishes } from '../../hooks/setup/request.ts';
import { confirm, isInteractive, print, warn } from '../terminal.ts';
import { finishInstall } from './finish.ts';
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
  checkUsage(options);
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
    await finishInstall(workspace, request, scope, outcome === 'done');
    if (mayAsk && !process.exitCode && workspace.configProblems.length === 0) await offerExtras(workspace);
  } else if (!target) print('That is the skills alone. Add --with-hooks to catch loops and recall lessons.');
  else if (withHooks) print(`That is the skills alone: --agent ${PLAIN_FOLDER} has no hooks.`);
}

function checkUsage({ agent: agents = [], target, printHookConfig }: Options): void {
  const isPlain = agents.includes(PLAIN_FOLDER);
  if (isPlain && printHookConfig) throw new UsageError(`--agent ${PLAIN_FOLDER} has no hook settings to print.`);
  if (isPlain !== Boolean(target)) throw new UsageError(`--agent ${PLAIN_FOLDER} and --target DIR go together.`);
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
    const isUsers = (await findAgent(agent)?.registration())?.configFolder(workspace.host) === place;
    const command = `unloop install --uninstall --agent ${agent}${isUsers ? '' : ' --scope project'}`;
    print(`Still installed for ${agent} in ${place}. To remove it, run \`${command}\`${isUsers ? '' : ' there'}.`);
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
  applyRequest(request);
  if (plan.changes.some(({ backup }) => backup)) print(`Backups are in ${backupFolder(plan.home)}.`);
  return 'done';
}
