import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  AGENTS,
  type Diagnosis,
  type HookLists,
  type InstallSite,
  type Launch,
  OWN_MARK,
  type Placement,
  SCOPES,
  TRANSPORTS,
} from '../../agents/index.ts';
import { ENTRY_FILE, errorMessage, isProgram, runtimeFolder, type Workspace } from '../../config/index.ts';
import { isJsonObject } from '../../text/index.ts';
import { findHandlers, handlerOf } from '../edit/hook-lists.ts';
import { holdsServer } from '../edit/server-entry.ts';
import { editing } from '../edit/shared-file.ts';
import { ANY_LAUNCH, allTargets, hooksPart, installCommand, type Target, uninstallCommand } from '../parts.ts';
import { openRecord } from '../record.ts';
import { reviewerVariables } from '../request.ts';
import { readSaved } from '../saved-file.ts';
import { installedLaunch } from '../worktrees.ts';

/** One agent's hooks at one scope. */
export interface Registered {
  target: Target;
  site: InstallSite;
  /** Unknown when neither this home's installer nor this copy of unloop wrote the entries. */
  launch: Launch | undefined;
  /** The command that mends it. */
  reinstall: string;
  findings: Diagnosis[];
}

/** One line for each thing that keeps a hook from running here, or runs it twice. Starts no process. */
export async function registrationProblems(registered: readonly Registered[]): Promise<string[]> {
  const lines = AGENTS.map(async (agent) => {
    const own = registered.filter(({ target }) => target.agent === agent);
    const inAgent = (await own[0]?.target.registration.check?.(own[0].site, undefined)) ?? [];
    const problems = [...own.flatMap(({ findings }) => findings), ...inAgent].filter(
      ({ level }) => level === 'problem',
    );
    return [...problems, ...checkDouble(own)].map(({ message, remedy }) => `${agent.title}: ${message}. ${remedy}`);
  });
  return (await Promise.all(lines)).flat();
}

/** `own` are one agent's. The pipeline drops an event that it has seen, so a double costs only time. */
export function checkDouble(own: readonly Registered[]): Diagnosis[] {
  const last = own.at(-1);
  if (!last) return [];
  const { target, site } = last;
  const routes = own.map((entry) => `at ${entry.site.scope} scope`);
  if (target.registration.hasPlugin?.(site)) routes.push('as a plugin');
  if (routes.length === 1) return [];
  const message = `registered twice, ${routes.join(' and ')}: notes come once, but each event costs twice`;
  const remedy = `Run \`${uninstallCommand(target, site)}\`.`;
  return [{ check: 'double', level: 'warning', message, remedy }];
}

/** The hooks that the record or the agents' own files know of, for the user and for this project. */
export async function findRegistered({ host, home, project, config }: Workspace): Promise<Registered[]> {
  const record = openRecord(home).read();
  return (await allTargets()).flatMap((target) => {
    const seen = new Set<string>();
    return SCOPES.flatMap((scope) => {
      const site = { host, project, scope };
      const part = hooksPart(target, site, ANY_LAUNCH);
      const recorded = installedLaunch(target, site, record);
      // In the home folder, a project's settings can be the user's.
      const fresh = part.placements.filter(({ file }) => !seen.has(file));
      for (const { file } of fresh) seen.add(file);
      return recorded || fresh.some(holdsOurHooks)
        ? [inspect(target, site, recorded ?? launchByHand(target, site), reviewerVariables(config))]
        : [];
    });
  });
}

function inspect(target: Target, site: InstallSite, launch: Launch | undefined, variables: string[]): Registered {
  const reinstall = installCommand(target, site);
  const remedy = `Run \`${reinstall}\`.`;
  const faults: [check: string, message: string | false | undefined][] = launch
    ? [
        ...faultsOf(target, site, launch).map((fault): [string, string] => ['registration', fault]),
        ['node', !isProgram(site.host, launch.node) && `${launch.node} is gone`],
        ['runtime', !existsSync(launch.entry) && `${launch.entry} is gone`],
      ]
    : [['registration', "the hooks were not installed from this unloop's home, and may name a runtime that is gone"]];
  const findings = faults.flatMap(([check, message]): Diagnosis[] =>
    message ? [{ check, level: 'problem', message, remedy }] : [],
  );
  if (!findings.some(({ check }) => check === 'registration')) {
    findings.unshift({
      check: 'registration',
      level: 'ok',
      message: `${site.scope} scope, ${launch?.transport} transport`,
    });
    // Only a warning, since a reviewer that signs in from a file needs none of them.
    if (launch && variables.length > 0 && faultsOf(target, { ...site, variables }, launch).length > 0) {
      const message = "the reviewer's sign-in variables are not passed on to the service";
      findings.push({ check: 'registration', level: 'warning', message, remedy });
    }
  }
  const obstacle = launch?.transport === 'service' && target.registration.serviceObstacle?.(site);
  if (obstacle) {
    const message = `the service is not started: ${obstacle}`;
    findings.push({ check: 'service', level: 'problem', message, remedy: `Run \`${reinstall} --transport command\`.` });
  }
  return { target, site, launch, reinstall, findings };
}

/** Settings pasted from `--print-hook-config` have no record, and name this copy of unloop. */
function launchByHand(target: Target, site: InstallSite): Launch | undefined {
  return TRANSPORTS.map(
    (transport) =>
      hooksPart(target, site, { node: process.execPath, entry: join(runtimeFolder(), ENTRY_FILE), transport }).launch,
  ).find((launch) => faultsOf(target, site, launch).length === 0);
}

function holdsOurHooks(placement: Placement): boolean {
  try {
    const text = readSaved(placement.file)?.text ?? '';
    return placement.kind === 'hooks'
      ? findHandlers(text).length > 0
      : placement.kind === 'file' && text.includes(OWN_MARK);
  } catch {
    return false;
  }
}

function faultsOf(target: Target, site: InstallSite, launch: Launch): string[] {
  return hooksPart(target, site, launch).placements.flatMap((placement) => {
    try {
      return faultOf(placement) ?? [];
    } catch (error) {
      return errorMessage(error);
    }
  });
}

function faultOf(placement: Placement): string | undefined {
  if (placement.kind === 'line' || (placement.kind === 'server' && !placement.value)) return undefined;
  const { file } = placement;
  const text = readSaved(file)?.text;
  if (text === undefined) return `${file} is missing`;
  switch (placement.kind) {
    case 'file':
      return text === placement.content ? undefined : `${file} is not the file that unloop installs`;
    case 'server':
      return editing(file, text, () => holdsServer(text, placement))
        ? undefined
        : `unloop's service is missing or changed in ${file}`;
    case 'hooks':
      return editing(file, text, () => faultOfHooks(text, placement));
  }
}

function faultOfHooks(text: string, { file, hooks }: HookLists): string | undefined {
  const found = findHandlers(text);
  const missing: string[] = [];
  const changed: string[] = [];
  for (const [event, entry] of Object.entries(hooks)) {
    const [first, second] = found.filter((handler) => handler.event === event);
    if (second) return `${event} is registered twice in ${file}`;
    if (!first) missing.push(event);
    else if (!isDeepStrictEqual(withoutTimeout(first.handler), withoutTimeout(handlerOf(entry)))) changed.push(event);
  }
  if (missing.length > 0) return `${file} has no hook for ${missing.join(', ')}`;
  return changed.length > 0 ? `in ${file}, ${changed.join(', ')} no longer call what was installed` : undefined;
}

function withoutTimeout(handler: unknown): unknown {
  return isJsonObject(handler) ? { ...handler, timeout: undefined } : handler;
}
