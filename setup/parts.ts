import { existsSync } from 'node:fs';
import {
  AGENTS,
  type Agent,
  type InstallSite,
  type Launch,
  type Placement,
  type Registration,
} from '../agents/index.ts';
import { ENTRY_FILE, findPrograms, type Host } from '../config/index.ts';
import type { Locale } from './locales/phrases.ts';
import type { PartName } from './record.ts';
import { type SkillSource, skillFiles } from './skills.ts';

/** Stands in where only the places matter: unloop's entries are recognised whatever paths they name. */
export const ANY_LAUNCH: Launch = { node: 'node', entry: ENTRY_FILE, transport: 'service' };

/** One thing that is installed and removed as a whole. */
export interface Part extends PartName {
  launch?: Launch;
  hasDeclinedService?: boolean;
  locales?: Locale[];
  placements: Placement[];
}

export interface Target {
  agent: Agent;
  registration: Registration;
}

export function allTargets(): Promise<Target[]> {
  return Promise.all(AGENTS.map(async (agent) => ({ agent, registration: await agent.registration() })));
}

export function isFound(host: Host, { registration }: Target): boolean {
  return existsSync(registration.configFolder(host)) || findPrograms(host, registration.program).length > 0;
}

function placeOf({ registration }: Target, { host, scope, project }: InstallSite): string {
  return scope === 'user' ? registration.configFolder(host) : project.root;
}

export function hooksPart(target: Target, site: InstallSite, launch: Launch): Part & { launch: Launch } {
  const { agent, registration } = target;
  const placements = registration.placements(site, launch);
  return { kind: 'hooks', agent: agent.id, place: placeOf(target, site), launch, placements };
}

export function misplacedPart(target: Target, site: InstallSite): Part {
  return {
    ...hooksPart(target, site, ANY_LAUNCH),
    placements: target.registration.misplaced?.(site, ANY_LAUNCH) ?? [],
  };
}

export function skillsPart(target: Target, site: InstallSite, skills: SkillSource): Part {
  const { agent, registration } = target;
  const placements = skillFiles(skills, registration.skillsFolder(site), registration.commandsFolder?.(site));
  return { kind: 'skills', agent: agent.id, place: placeOf(target, site), placements };
}

/** The skills alone, in a folder of the user's choice. */
export function copiedSkillsPart(folder: string, skills: SkillSource): Part {
  return { kind: 'skills', agent: 'project', place: folder, placements: skillFiles(skills, folder) };
}

export function installCommand({ agent }: Target, { scope }: InstallSite): string {
  return `unloop install --with-hooks --agent ${agent.id}${scope === 'user' ? '' : ` --scope ${scope}`}`;
}

export function uninstallCommand({ agent }: Target, { scope }: InstallSite): string {
  return `unloop install --uninstall --agent ${agent.id} --scope ${scope}`;
}
