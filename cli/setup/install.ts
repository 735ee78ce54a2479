import { findAgent, type Scope, type Transport } from '../../agents/index.ts';
import {
  currentHost,
  openWorkspace,
  runtimeFolder,
  UsageError,
  UserError,
  type Workspace,
} from '../../config/index.ts';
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
import { counted } from '../../text/index.ts';
import { ask, confirm, isInteractive, print, warn } from '../terminal.ts';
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

type Consent = Pick<Options, 'yes' | 'dryRun'>;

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
    if (mayAsk && !process.exitCode && workspace.configProblems.length === 0) {
      await offerExtras(workspace);
      await passSignIn(workspace, choices, request);
    }
  } else if (!target) print('That is the skills alone. Add --with-hooks to catch loops and recall lessons.');
  else if (withHooks) print(`That is the skills alone: --agent ${PLAIN_FOLDER} has no hooks.`);
}

/** The user may just have turned a reviewer on, which Codex's service can sign in only with more variables. */
async function passSignIn(
  { host, project, config }: Workspace,
  choices: InstallChoices,
  { add }: InstallRequest,
): Promise<void> {
  const fresh = await openWorkspace(host, project.root);
  if (fresh.config.reviewer.backend === config.reviewer.backend || !add.some(({ agent }) => agent === 'codex')) return;
  const request = await installRequest(fresh, choices);
  print('\nCodex must pass your sign-in variables on to the reviewer. Only their names are written.');
  await carryOut(
    {
      ...request,
      add: request.add.filter(({ kind }) => kind !== 'launcher' || add.some((part) => part.kind === kind)),
    },
    {},
  );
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

async function carryOut(request: InstallRequest, options: Consent): Promise<'done' | 'unchanged' | 'stopped'> {
  const plan = makePlan(request);
  if (options.dryRun) showDiff(plan);
  else showSummary(plan);
  for (const note of plan.notes) print(note);
  if (options.dryRun) {
    print(plan.isEmpty ? 'Nothing would change.' : 'Dry run: nothing was written.');
    return 'stopped';
  }
  if (plan.isEmpty) return 'unchanged';
  if (!(await isAgreed(plan, options))) {
    print('Nothing was written.');
    return 'stopped';
  }
  applyRequest(request);
  if (plan.changes.some(({ backup }) => backup)) print(`Backups are in ${backupFolder(plan.home)}.`);
  return 'done';
}

async function isAgreed(plan: InstallPlan, options: Consent): Promise<boolean> {
  if (options.yes || !isInteractive()) return confirm('Make these changes?', options);
  for (;;) {
    const answer = await ask('Make these changes? (d shows the diff) [y/N]');
    if (answer === undefined) throw new UserError('Cancelled.');
    if (!/^d(iff)?$/i.test(answer)) return /^y(es)?$/i.test(answer);
    showDiff(plan);
  }
}

/** Names each of the user's own files, and counts unloop's. */
function showSummary({ runtime, changes, leftovers, isEmpty }: InstallPlan): void {
  if (!isEmpty && !runtime && changes.length + leftovers.length === 0) print('update  the record of what is installed');
  if (runtime) print(`copy    the runtime to ${runtime.folder}`);
  const own = changes.filter(({ isOwn, backup }) => isOwn && !backup);
  for (const change of changes) if (!own.includes(change)) print(`${verbOf(change)}  ${change.file}`);
  const verbs = [...own.map(verbOf), ...leftovers.map(() => 'remove')];
  for (const verb of new Set(verbs))
    print(
      `${verb}  ${counted(verbs.filter((one) => one === verb).length, 'file')} of unloop's own; --dry-run lists every change`,
    );
}

/** The diffs fill several screens, so the list of files comes last. */
function showDiff({ runtime, changes, leftovers }: InstallPlan): void {
  for (const { file, before, after, isOwn } of changes) {
    if (!isOwn) print(`${file}\n${settingsDiff(before?.text ?? '', after?.text ?? '')}\n`);
  }
  if (runtime) print(`copy    the runtime to ${runtime.folder}`);
  for (const change of changes) print(`${verbOf(change)}  ${change.file}`);
  for (const file of leftovers) print(`remove  ${file}`);
}

function verbOf({ before, after }: InstallPlan['changes'][number]): string {
  if (!after) return 'remove';
  return before ? 'change' : 'create';
}
