import { basename, dirname, join } from 'node:path';
import { parse } from 'smol-toml';
import { isJsonObject, type JsonObject } from '../../config/json.ts';
import { SIGN_IN_VARIABLES } from '../../config/sign-in-variables.ts';
import { readTextFile } from '../../config/text-file.ts';
import { hookLine, serviceArguments, throughShell } from '../hook-command.ts';
import { type EventTable, type HookTableOptions, hookTable } from '../hook-table.ts';
import type { Launch, Placement, Registration, Site } from '../registration.ts';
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

/** Codex starts a server with a bare environment, plus the variables named here. */
export const SERVICE_VARIABLES = ['UNLOOP_HOME', 'UNLOOP_DISABLE', ...SIGN_IN_VARIABLES];

/** `runtime` is in every definition, so that after an upgrade Codex asks its user to trust the new code. */
export function codexHooks(runtime: string, options: HookTableOptions): Record<string, JsonObject> {
  return hookTable(EVENTS, { agent: 'codex', runtime }, options);
}

export const registration: Registration = {
  configFolder: codexFolder,
  program: 'codex',
  hasService: true,
  skillsFolder: (site) => join(folderOf(site), 'skills'),
  placements: (site, launch) => [serverEntry(site, launch), hookLists(site, launch)],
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
  nextSteps: ({ scope }) => [
    `${TRUST_STEP} Until then Codex skips them without a word.`,
    ...(scope === 'project'
      ? ['Keep the changes in .codex/ out of your commits: they name paths on this machine.']
      : []),
  ],
};

function folderOf({ host, scope, project }: Site): string {
  return scope === 'user' ? codexFolder(host) : join(project.root, '.codex');
}

function hasPlugin({ host }: Site): boolean {
  try {
    const { plugins = {} } = parse(readTextFile(join(codexFolder(host), 'config.toml')) ?? '');
    return Object.entries(plugins).some(
      ([name, plugin]) => name.startsWith(`${SERVICE_NAME}@`) && isJsonObject(plugin) && plugin.enabled !== false,
    );
  } catch {
    return false;
  }
}

function hookLists(site: Site, launch: Launch): Placement {
  const command = { command: hookLine(site.host.platform, launch, 'codex') };
  return {
    kind: 'hooks',
    file: join(folderOf(site), 'hooks.json'),
    hooks: codexHooks(basename(dirname(launch.entry)), { transport: launch.transport, command }),
  };
}

function serverEntry(site: Site, launch: Launch): Placement {
  return {
    kind: 'server',
    file: join(folderOf(site), 'config.toml'),
    path: ['mcp_servers', SERVICE_NAME],
    value:
      launch.transport === 'service'
        ? {
            command: launch.node,
            args: serviceArguments(launch),
            env_vars: [...SERVICE_VARIABLES, ...(site.variables ?? [])],
          }
        : undefined,
  };
}
