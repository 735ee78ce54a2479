import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Launch, Scope, Site, Transport } from '../../agents/registration.ts';
import { UsageError, UserError } from '../../config/errors.ts';
import { ENTRY_FILE } from '../../config/runtime.ts';
import type { Workspace } from '../../config/workspace.ts';
import { installedLauncher, launcherFile, launcherPart } from './launcher.ts';
import { lastingNode } from './node-path.ts';
import {
  ANY_LAUNCH,
  allTargets,
  copiedSkillsPart,
  hooksPart,
  isFound,
  type Part,
  skillsPart,
  type Target,
} from './parts.ts';
import type { Request } from './plan.ts';
import { type InstalledPart, isSamePart, openRecord } from './record.ts';
import { runtimeFor } from './runtime.ts';

/** The `--agent` that stands for no agent: the skills are only copied. */
export const PLAIN_FOLDER = 'project';

/** What the user asked for. */
export interface Wishes {
  agents: string[];
  target?: string;
  scope: Scope;
  /** By default the one already installed, or else the service. */
  transport?: Transport;
  withHooks: boolean;
  force: boolean;
  /** The folder of the built program. */
  source: string;
}

export async function installRequest(workspace: Workspace, wishes: Wishes): Promise<Request> {
  const { host, home, project } = workspace;
  const site: Site = { host, project, scope: wishes.scope, variables: workspace.config.reviewer.env };
  const targets = await chooseTargets(workspace, wishes);
  const skills = [...targets.map((target) => skillsPart(target, site, wishes.source)), ...copiedSkills(wishes)];
  const request = { ...basics(workspace, wishes), add: skills, remove: [] };
  if (!wishes.withHooks || targets.length === 0) return request;

  const record = openRecord(home).read();
  const folder = runtimeFor(home, wishes.source);
  const launch: Launch = { node: await lastingNode(host), entry: join(folder, ENTRY_FILE), transport: 'service' };
  const hooks = targets.map((target) => {
    const installed = record.parts.find((part) => isSamePart(part, hooksPart(target, site, launch)));
    const transport = wishes.transport ?? installed?.launch?.transport ?? launch.transport;
    return hooksPart(target, site, { ...launch, transport });
  });
  const file = launcherFile(host, record);
  const launcher = file ? [launcherPart(host, file, launch)] : [];
  return { ...request, add: [...skills, ...hooks, ...launcher], runtime: { source: wishes.source, folder } };
}

/** With no agent named it covers them all, and it does not need the record: unloop's home may be gone. */
export async function uninstallRequest(workspace: Workspace, wishes: Wishes): Promise<Request> {
  const { host, home, project } = workspace;
  const site: Site = { host, project, scope: wishes.scope };
  const record = openRecord(home).read();
  const targets = (await allTargets()).filter(
    (target) => wishes.agents.length === 0 || wishes.agents.includes(target.agent.id),
  );
  const remove = [
    ...targets.flatMap((target) => [skillsPart(target, site, wishes.source), hooksPart(target, site, ANY_LAUNCH)]),
    ...copiedSkills(wishes),
    ...record.parts.filter(hasVanished).map((part) => ({ ...part, placements: [] })),
  ];
  const hasOtherHooks = record.parts.some(
    (part) => part.kind === 'hooks' && !remove.some((gone) => isSamePart(part, gone)),
  );
  const file = installedLauncher(record) ?? (wishes.agents.length === 0 ? launcherFile(host, record) : undefined);
  if (file && !hasOtherHooks) remove.push(launcherPart(host, file, ANY_LAUNCH));
  return { ...basics(workspace, wishes), add: [], remove };
}

export async function chooseTargets({ host }: Workspace, { agents }: Wishes): Promise<Target[]> {
  const all = await allTargets();
  if (agents.length > 0) return all.filter(({ agent }) => agents.includes(agent.id));
  const found = all.filter((target) => isFound(host, target));
  if (found.length > 0) return found;
  throw new UserError(`Found no coding agent. Name one with --agent: ${all.map(({ agent }) => agent.id).join(', ')}.`);
}

/** Nobody can go into a deleted project to uninstall from it. */
function hasVanished({ place, files }: InstalledPart): boolean {
  return !existsSync(place) && files.some((file) => file.startsWith(place));
}

function basics({ home, project }: Workspace, { scope, force }: Wishes): Omit<Request, 'add' | 'remove'> {
  return { home, force, project: scope === 'project' ? project : undefined };
}

function copiedSkills({ agents, target, source }: Wishes): Part[] {
  if (agents.includes(PLAIN_FOLDER) !== Boolean(target)) {
    throw new UsageError(`--agent ${PLAIN_FOLDER} and --target DIR go together.`);
  }
  return target ? [copiedSkillsPart(resolve(target), source)] : [];
}
