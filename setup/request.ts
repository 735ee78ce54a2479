import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { InstallSite, Launch, Scope, Transport } from '../agents/index.ts';
import { type Config, ENTRY_FILE, SIGN_IN_VARIABLES, UserError, type Workspace } from '../config/index.ts';
import { installedLauncher, launcherFile, launcherPart } from './launcher.ts';
import type { Locale } from './locales/phrases.ts';
import { lastingNode } from './node-path.ts';
import {
  ANY_LAUNCH,
  allTargets,
  copiedSkillsPart,
  hooksPart,
  isFound,
  misplacedPart,
  type Part,
  skillsPart,
  type Target,
} from './parts.ts';
import type { InstallRequest } from './plan.ts';
import { type InstalledPart, type InstallRecord, isSamePart, openRecord } from './record.ts';
import { runtimeFor } from './runtime.ts';
import type { SkillSource } from './skills.ts';
import { chooseTransports } from './transport.ts';
import { findSiblings, installedLaunch, sparingShared } from './worktrees.ts';

/** The `--agent` that stands for no agent: the skills are only copied. */
export const PLAIN_FOLDER = 'project';

/** What the user asked for. */
export interface InstallChoices {
  agents: string[];
  target?: string;
  scope: Scope;
  /** By default the one already installed, or else the service where the agent can use it. */
  transport?: Transport;
  /** By default those already installed. */
  locales?: Locale[];
  withHooks: boolean;
  force: boolean;
  /** The folder of the built program. */
  source: string;
}

/** What a reviewer that the service starts needs in order to sign in. The `agent` backend starts none. */
export function reviewerVariables({ reviewer }: Config): string[] {
  return reviewer.backend === 'off' || reviewer.backend === 'agent' ? [] : [...SIGN_IN_VARIABLES, ...reviewer.env];
}

export async function installRequest(workspace: Workspace, choices: InstallChoices): Promise<InstallRequest> {
  const { host, home, project } = workspace;
  const site: InstallSite = { host, project, scope: choices.scope, variables: reviewerVariables(workspace.config) };
  const targets = await chooseTargets(workspace, choices);
  const record = openRecord(home).read();
  const skills = skillsParts(targets, site, choices, record);
  const request = { ...basics(workspace, choices), add: skills, remove: [] };
  if (!choices.withHooks || targets.length === 0) return request;

  const folder = runtimeFor(home, choices.source);
  const launch: Launch = { node: await lastingNode(host), entry: join(folder, ENTRY_FILE), transport: 'service' };
  const installedFor = (target: Target): Transport | undefined => transportToKeep(target, site, record);
  const { chosen, notes } = await chooseTransports(targets, site, choices, installedFor);
  const hooks = chosen.map(({ target, transport }) => {
    const { add, remove } = hooksChange(target, site, { ...launch, transport }, record);
    const hasDeclinedService = !target.agent.hasService && (choices.transport ?? installedFor(target)) === 'command';
    return { add: hasDeclinedService ? add.map((part) => ({ ...part, hasDeclinedService })) : add, remove };
  });
  const file = launcherFile(host, record);
  const launcher = file ? [launcherPart(host, file, launch)] : [];
  return {
    ...request,
    add: [...skills, ...hooks.flatMap(({ add }) => add), ...launcher],
    remove: hooks.flatMap(({ remove }) => remove),
    runtime: { source: choices.source, folder },
    notes,
  };
}

function transportToKeep(target: Target, site: InstallSite, record: InstallRecord): Transport | undefined {
  if (target.agent.hasService) return installedLaunch(target, site, record)?.transport;
  const part = hooksPart(target, site, ANY_LAUNCH);
  return record.parts.find((installed) => isSamePart(installed, part))?.hasDeclinedService ? 'command' : undefined;
}

/** Worktrees that read one list of hooks can have only one runtime and one transport, so they change together. */
function hooksChange(
  target: Target,
  site: InstallSite,
  launch: Launch,
  record: InstallRecord,
): Pick<InstallRequest, 'add' | 'remove'> {
  const siblings = findSiblings(target, site, record);
  const sites = [site, ...siblings.flatMap((sibling) => (sibling.sharesHooks ? sibling.site : []))];
  const unchanged = siblings.filter(({ sharesHooks }) => !sharesHooks);
  const parts = sites.map((each) => hooksPart(target, each, launch));
  return {
    add: launch.transport === 'service' ? parts : parts.map((part) => sparingShared(part, unchanged)),
    remove: sites.map((each) => sparingShared(misplacedPart(target, each), siblings)),
  };
}

/** With no agent named it covers them all, and it does not need the record: unloop's home may be gone. */
export async function uninstallRequest(workspace: Workspace, choices: InstallChoices): Promise<InstallRequest> {
  const { host, home, project } = workspace;
  const site: InstallSite = { host, project, scope: choices.scope };
  const record = openRecord(home).read();
  const targets = (await allTargets()).filter(
    (target) => choices.agents.length === 0 || choices.agents.includes(target.agent.id),
  );
  const remove = [
    ...skillsParts(targets, site, choices, record),
    ...targets.flatMap((target) =>
      [hooksPart(target, site, ANY_LAUNCH), misplacedPart(target, site)].map((part) =>
        sparingShared(part, findSiblings(target, site, record)),
      ),
    ),
    ...record.parts.filter(hasVanished).map((part) => ({ ...part, placements: [] })),
  ];
  const hasOtherHooks = record.parts.some(
    (part) => part.kind === 'hooks' && !remove.some((gone) => isSamePart(part, gone)),
  );
  const file = installedLauncher(record) ?? (choices.agents.length === 0 ? launcherFile(host, record) : undefined);
  if (file && !hasOtherHooks) remove.push(launcherPart(host, file, ANY_LAUNCH));
  return { ...basics(workspace, choices), add: [], remove };
}

export async function chooseTargets(workspace: Workspace, { agents, scope }: InstallChoices): Promise<Target[]> {
  const { host, home, project } = workspace;
  const all = await allTargets();
  if (agents.length > 0) return all.filter(({ agent }) => agents.includes(agent.id));
  const { parts } = openRecord(home).read();
  // An agent that had to be named for its first install must not miss the upgrade.
  const hasHooks = (target: Target): boolean => {
    const part = hooksPart(target, { host, project, scope }, ANY_LAUNCH);
    return parts.some((installed) => isSamePart(installed, part) && installed.files.some((file) => existsSync(file)));
  };
  const found = all.filter((target) => isFound(host, target) || hasHooks(target));
  if (found.length > 0) return found;
  const looked = all.map(
    ({ agent, registration }) =>
      `  ${agent.id.padEnd(10)}no ${registration.configFolder(host)}, no \`${registration.program}\` on PATH`,
  );
  throw new UserError(
    [
      'Found no coding agent, so nothing was written.',
      ...looked,
      'Start your agent once and run this again, or name it: --agent claude',
      `For any other assistant, copy the skills alone: --agent ${PLAIN_FOLDER} --target DIR`,
    ].join('\n'),
  );
}

/** A part in a deleted project, which any uninstall clears from the record. */
function hasVanished({ place, files }: InstalledPart): boolean {
  return !existsSync(place) && files.some((file) => file.startsWith(place));
}

function basics(
  { home, project }: Workspace,
  { scope, force }: InstallChoices,
): Omit<InstallRequest, 'add' | 'remove'> {
  return { home, force, project: scope === 'project' ? project : undefined };
}

function skillsParts(targets: Target[], site: InstallSite, choices: InstallChoices, record: InstallRecord): Part[] {
  const { target: folder, source } = choices;
  const localised = (partOf: (skills: SkillSource) => Part): Part => {
    const plain = partOf({ source });
    // Several agents may read one skills folder, and the latest choice for it is recorded last.
    const installed = record.parts.findLast(({ files }) => plain.placements.some(({ file }) => files.includes(file)));
    const locales = choices.locales ?? installed?.locales ?? [];
    return locales.length > 0 ? { ...partOf({ source, locales }), locales } : plain;
  };
  return [
    ...targets.map((target) => localised((skills) => skillsPart(target, site, skills))),
    ...(folder ? [localised((skills) => copiedSkillsPart(resolve(folder), skills))] : []),
  ];
}
