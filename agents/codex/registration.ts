import { basename, dirname, join } from 'node:path';
import { parse } from 'smol-toml';
import { findProject, readTextFile } from '../../config/index.ts';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import { hookLine, serviceArguments, throughShell } from '../hook-command.ts';
import { type EventTable, type HookTableOptions, hookTable } from '../hook-table.ts';
import type { InstallSite, Launch, OldestVersions, Placement, Registration } from '../registration.ts';
import { SERVICE_NAME } from '../service-names.ts';
import { codexFolder } from './folder.ts';
import { checkTrust, TRUST_STEP } from './trust.ts';

// Codex fails a hook whose template names a field that the payload lacks, so only those that are always there.
const COMMON = ['session_id', 'cwd', 'transcript_path'];
const CALL = [...COMMON, 'tool_name', 'tool_input', 'tool_use_id'];

const EVENTS: EventTable = {
  SessionStart: 'command',
  SubagentStart: [...COMMON, 'agent_id'],
  UserPromptSubmit: [...COMMON, 'prompt'],
  PreToolUse: CALL,
  PostToolUse: [...CALL, 'tool_response'],
  Stop: COMMON,
  SessionEnd: 'command',
};

/** Hooks are off by default before 0.124. An `mcp_tool` hook voids `hooks.json` in 0.146, and is skipped in 0.148. */
const OLDEST: OldestVersions = { command: '0.124.0', service: '0.149.0', plugin: '0.149.0' };

/** Codex starts a server with a bare environment, plus the variables named here. */
export const SERVICE_VARIABLES = ['UNLOOP_HOME', 'UNLOOP_DISABLE', 'CODEX_HOME', 'CLAUDE_CONFIG_DIR'];

/** `runtime` is in every definition, so that after an upgrade Codex asks its user to trust the new code. */
export function codexHooks(runtime: string, options: HookTableOptions): Record<string, JsonObject> {
  return hookTable(EVENTS, { agent: 'codex', runtime }, options);
}

export const registration: Registration = {
  configFolder: codexFolder,
  program: 'codex',
  folderVariable: 'CODEX_HOME',
  oldestVersions: () => OLDEST,
  skillsFolder: (site) => join(folderOf(site), 'skills'),
  placements: (site, launch) => [
    // Servers are each checkout's own, and the main one needs the service for the hooks that it is given.
    ...[...new Set([folderOf(site), hooksFolderOf(site)])].map((folder) => serverEntry(folder, site, launch)),
    hookLists(hooksFolderOf(site), site, launch),
  ],
  misplaced: (site, launch) =>
    folderOf(site) === hooksFolderOf(site) ? [] : [hookLists(folderOf(site), site, launch)],
  probe: ({ host }, launch) => ({
    command: throughShell(host.platform, hookLine(host.platform, launch, 'codex')),
    failure: ({ id, command, output, cwd }) => ({
      hook_event_name: 'PostToolUse',
      session_id: 'self-test',
      cwd,
      // A shell call's exit code is only in a rollout, which the self-test does not have.
      tool_name: 'mcp__self_test__run',
      tool_input: { command },
      tool_use_id: id,
      tool_response: { isError: true, content: output },
    }),
  }),
  hasPlugin,
  check: checkTrust,
  nextSteps: (site) => [
    `${TRUST_STEP} Until then Codex skips them without a word.`,
    ...(site.scope === 'project'
      ? ['Keep the changes in .codex/ out of your commits: they name paths on this machine.']
      : []),
    ...(folderOf(site) === hooksFolderOf(site)
      ? []
      : [`The same goes for ${hooksFolderOf(site)}, where Codex reads this worktree's hooks.`]),
  ],
};

function folderOf({ host, scope, project }: InstallSite): string {
  return scope === 'user' ? codexFolder(host) : join(project.root, '.codex');
}

/** A linked worktree gets the hooks of the checkout that holds its git folder, if there is one. */
function hooksFolderOf(site: InstallSite): string {
  const { root, location, gitFolder } = site.project;
  if (site.scope === 'user' || !gitFolder || root === location) return folderOf(site);
  const main = findProject(dirname(gitFolder));
  return main.root === dirname(gitFolder) && main.gitFolder === gitFolder ? join(main.root, '.codex') : folderOf(site);
}

function hasPlugin({ host }: InstallSite): boolean {
  try {
    const { plugins = {} } = parse(readTextFile(join(codexFolder(host), 'config.toml')) ?? '');
    return Object.entries(plugins).some(
      ([name, plugin]) => name.startsWith(`${SERVICE_NAME}@`) && isJsonObject(plugin) && plugin.enabled !== false,
    );
  } catch {
    return false;
  }
}

function hookLists(folder: string, site: InstallSite, launch: Launch): Placement {
  const command = { command: hookLine(site.host.platform, launch, 'codex') };
  return {
    kind: 'hooks',
    file: join(folder, 'hooks.json'),
    hooks: codexHooks(basename(dirname(launch.entry)), { transport: launch.transport, command }),
  };
}

function serverEntry(folder: string, site: InstallSite, launch: Launch): Placement {
  return {
    kind: 'server',
    file: join(folder, 'config.toml'),
    path: ['mcp_servers', SERVICE_NAME],
    value:
      launch.transport === 'service'
        ? {
            command: launch.node,
            args: serviceArguments(launch),
            env_vars: [...new Set([...SERVICE_VARIABLES, ...(site.variables ?? [])])],
          }
        : undefined,
  };
}
