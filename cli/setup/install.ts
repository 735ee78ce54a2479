import { findAgent, type Scope, type Transport } from '../../agents/index.ts';
import { currentHost, openWorkspace, runtimeFolder, UsageError, type Workspace } from '../../config/index.ts';
import {
  allTargets,
  applyRequest,
  backupFolder,
  type InstallChoices,
  type InstallPlan,
  type InstallRequest,
  installRequest,
  type Locale,
  makePlan,
  openRecord,
  PLAIN_FOLDER,
  settingsDiff,
  uninstallRequest,
} from '../../setup/index.ts';
import { confirm, isInteractive, print, warn } from '../terminal.ts';
import { finishInstall } from './finish.ts';
import { printHookConfig } from './hook-config.ts';
import { offerExtras, offerLauncher } from './offers.ts';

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
  const choices: InstallChoices = {
    agents,
    target,
    scope,
    transport,
    locales,
    withHooks,
    force,
    source: runtimeFolder(),
  };
  if (options.printHookConfig) return printHookConfig(workspace, choices);
  if (options.uninstall) return uninstall(workspace, choices, options);

  const mayAsk = isInteractive() && !options.yes && !options.dryRun;
  const everything = await installRequest(workspace, choices);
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

async function warnOfPlugins({ host, project }: Workspace, { add }: InstallRequest, scope: Scope): Promise<void> {
  for (const { agent, registration } of await allTargets()) {
    if (add.some((part) => part.agent === agent.id) && registration.hasPlugin?.({ host, project, scope })) {
      warn(`${agent.title} already has unloop as a plugin; one of the two is enough`);
    }
  }
}

async function uninstall(workspace: Workspace, choices: InstallChoices, options: Options): Promise<void> {
  const outcome = await carryOut(await uninstallRequest(workspace, choices), options);
  if (outcome === 'stopped') return;
  print(outcome === 'done' ? `Uninstalled. Your lessons are kept in ${workspace.home}.` : 'Nothing to remove.');
  const { parts } = openRecord(workspace.home).read();
  for (const { agent, place } of parts.filter(({ kind }) => kind === 'hooks')) {
    const isUsers = (await findAgent(agent)?.registration())?.configFolder(workspace.host) === place;
    const command = `unloop install --uninstall --agent ${agent}${isUsers ? '' : ' --scope project'}`;
    print(`Still installed for ${agent} in ${place}. To remove it, run \`${command}\`${isUsers ? '' : ' there'}.`);
  }
}

async function carryOut(request: InstallRequest, options: Options): Promise<'done' | 'unchanged' | 'stopped'> {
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

/** The diffs fill several screens, so the list of files comes last, where the question is asked. */
function showPlan({ runtime, changes, leftovers, notes, isEmpty }: InstallPlan): void {
  for (const { file, before, after, isOwn } of changes) {
    if (!isOwn) print(`${file}\n${settingsDiff(before?.text ?? '', after?.text ?? '')}\n`);
  }
  if (!isEmpty && !runtime && changes.length + leftovers.length === 0) print('update  the record of what is installed');
  if (runtime) print(`copy    the runtime to ${runtime.folder}`);
  for (const { file, before, after } of changes) print(`${after ? (before ? 'change' : 'create') : 'remove'}  ${file}`);
  for (const file of leftovers) print(`remove  ${file}`);
  for (const note of notes) print(note);
}
