import { dirname, join } from 'node:path';
import type { Diagnosis, InstallSite } from '../../agents/index.ts';
import { ENTRY_FILE, findPrograms, runtimeFolder, type Workspace } from '../../config/index.ts';
import { type KeptSession, readSessions } from '../../hooks/index.ts';
import { ago } from '../../text/index.ts';
import { isShortLived, isSupported, OLDEST_NODE } from '../node-path.ts';
import { allTargets, isFound, type Target } from '../parts.ts';
import { openRecord } from '../record.ts';
import { isIntact, isSameBuild } from '../runtime.ts';
import { selfTest } from '../self-test.ts';
import { programVersion } from '../versions.ts';
import { checkDouble, findRegistered, type Registered } from './registration.ts';
import { checkToolEvents } from './tool-events.ts';
import { checkVersion, type Route } from './version.ts';

export type AgentDiagnosis = Diagnosis & { agent?: string };

export async function checkAgents(workspace: Workspace): Promise<AgentDiagnosis[]> {
  const { host, project } = workspace;
  const registered = await findRegistered(workspace);
  const findings: AgentDiagnosis[] = [];
  let isAnyActive = false;
  let sessions: KeptSession[] | undefined;
  for (const target of await allTargets()) {
    const { agent, registration } = target;
    const own = registered.filter((entry) => entry.target.agent === agent);
    const site: InstallSite = own[0]?.site ?? { host, project, scope: 'user' };
    const hasPlugin = registration.hasPlugin?.(site) ?? false;
    const add = (more: Diagnosis[]): unknown =>
      findings.push(...more.map((finding) => ({ agent: agent.id, ...finding })));
    if (own.length === 0 && !hasPlugin) {
      if (isFound(host, target)) add([notInstalled(target)]);
      continue;
    }
    isAnyActive = true;
    for (const entry of own) add(await checkRegistered(workspace, entry));
    if (own.length === 0) add(await checkPlugin(workspace, target, site));
    const routes = own.flatMap(({ site, launch }): Route[] => (launch ? [{ site, via: launch.transport }] : []));
    if (hasPlugin) routes.push({ site, via: 'plugin' });
    add(await checkVersion(target, routes));
    add(checkDouble(own));
    add((await registration.check?.(site, findPrograms(host, registration.program)[0])) ?? []);
    sessions ??= readSessions(workspace.home);
    const agentSessions = sessions.filter((session) => session.agent === agent.id);
    add([lastEvent(agentSessions, workspace, target)]);
    add(await checkToolEvents(workspace, target, routes, agentSessions));
  }
  if (isAnyActive) return findings;
  const remedy = 'Run `unloop install --with-hooks`.';
  const { parts } = openRecord(workspace.home).read();
  const places = new Set(parts.flatMap(({ kind, place }) => (kind === 'hooks' ? place : [])));
  const message = `no agent has hooks installed${places.size > 0 ? ` here, only in ${[...places].join(', ')}` : ''}`;
  return [{ check: 'registration', level: 'problem', message, remedy }];
}

function notInstalled({ agent }: Target): Diagnosis {
  const remedy = `Run \`unloop install --with-hooks --agent ${agent.id}\`.`;
  return { check: 'registration', level: 'warning', message: 'found, but its hooks are not installed', remedy };
}

async function checkRegistered(workspace: Workspace, entry: Registered): Promise<Diagnosis[]> {
  const { target, site, launch, reinstall, findings } = entry;
  if (!launch || findings.some(({ check }) => check !== 'registration')) return findings;
  const tried = [
    withCaveat(await checkNode(workspace, launch.node), launch.node),
    checkRuntime(workspace, dirname(launch.entry)),
    await selfTest(target, site, launch),
  ];
  const remedy = `Run \`${reinstall}\`.`;
  return [...findings, ...tried.map((finding) => (finding.level === 'ok' ? finding : { remedy, ...finding }))];
}

async function checkNode({ host }: Workspace, node: string): Promise<Diagnosis> {
  const version = await programVersion(host, node);
  if (!isSupported(version)) {
    const fault = version ? `is ${version}, older than ${OLDEST_NODE}` : 'does not run';
    return { check: 'node', level: 'problem', message: `${node} ${fault}` };
  }
  return { check: 'node', level: 'ok', message: `${node} (${version})` };
}

function withCaveat(finding: Diagnosis, node: string): Diagnosis {
  if (finding.level !== 'ok' || !isShortLived(node)) return finding;
  return { ...finding, message: `${finding.message}; install again before you remove that release` };
}

function checkRuntime({ home }: Workspace, folder: string): Diagnosis {
  if (dirname(folder) === join(home, 'runtime') && !isIntact(folder)) {
    const remedy = 'Run the installer again from a fresh copy of unloop.';
    return { check: 'runtime', level: 'problem', message: `${folder} is damaged`, remedy };
  }
  return isSameBuild(folder, runtimeFolder())
    ? { check: 'runtime', level: 'ok', message: folder }
    : { check: 'runtime', level: 'warning', message: `${folder} is not the build that you are running now` };
}

/** A plugin runs the Node on PATH. Its agent keeps its files, so the self-test is of the build that is running. */
async function checkPlugin(workspace: Workspace, target: Target, site: InstallSite): Promise<Diagnosis[]> {
  const registration: Diagnosis = { check: 'registration', level: 'ok', message: 'as a plugin' };
  const remedy = 'Put a supported Node on PATH, or use `unloop install --with-hooks` in place of the plugin.';
  const [node] = findPrograms(workspace.host, 'node');
  if (!node)
    return [registration, { check: 'node', level: 'problem', message: 'the plugin finds none on PATH', remedy }];
  const tried = [
    await checkNode(workspace, node),
    await selfTest(target, site, { node, entry: join(runtimeFolder(), ENTRY_FILE), transport: 'service' }),
  ];
  return [registration, ...tried.map((finding) => (finding.level === 'ok' ? finding : { remedy, ...finding }))];
}

function lastEvent(sessions: readonly KeptSession[], { now }: Workspace, { agent }: Target): Diagnosis {
  const at = sessions.reduce((newest, { lastEventAt }) => Math.max(newest, lastEventAt), 0);
  if (at) return { check: 'last event', level: 'ok', message: ago(at, now) };
  const remedy = `Start a new ${agent.title} session and let it run a command.`;
  return { check: 'last event', level: 'warning', message: 'none seen lately', remedy };
}
