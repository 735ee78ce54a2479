import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryPath } from '../../config/index.ts';
import type { JsonObject } from '../../text/index.ts';
import { hookArguments, posixHookLine, powershellHookLine, serviceArguments, throughShell } from '../hook-command.ts';
import { type EventTable, type HookTableOptions, hookTable } from '../hook-table.ts';
import type { InstallSite, Launch, OldestVersions, Placement, Registration } from '../registration.ts';
import { SERVICE_NAME } from '../service-names.ts';
import { claudeFolder } from './folder.ts';
import { checkHooksAreOn, hasPlugin, projectKey, serviceObstacle, stateFile } from './settings.ts';

const COMMON = ['session_id', 'agent_id', 'cwd', 'transcript_path'];
const CALL = [...COMMON, 'tool_name', 'tool_input', 'tool_use_id'];

const EVENTS: EventTable = {
  SessionStart: 'command',
  SubagentStart: COMMON,
  UserPromptSubmit: [...COMMON, 'prompt'],
  PreToolUse: CALL,
  PostToolUse: [...CALL, 'tool_response'],
  PostToolUseFailure: [...CALL, 'error', 'is_interrupt'],
  PostToolBatch: [...COMMON, 'tool_calls'],
  Stop: COMMON,
  SessionEnd: 'command',
};

/**
 * Before 2.1.101 an event that it does not know voids the whole settings file, deny rules included, and before 2.1.118
 * so does an `mcp_tool` hook. A hook's `args` came with 2.1.139.
 */
const OLDEST: OldestVersions = { command: '2.1.101', service: '2.1.118', plugin: '2.1.139' };
const OLDEST_WITH_ARGS: OldestVersions = { ...OLDEST, command: OLDEST.plugin, service: OLDEST.plugin };

export function claudeHooks(options: HookTableOptions): Record<string, JsonObject> {
  return hookTable(EVENTS, { agent: 'claude' }, options);
}

export const registration: Registration = {
  configFolder: claudeFolder,
  program: 'claude',
  programsOffPath: (host) => [
    join(claudeFolder(host), 'local', 'claude'),
    join(host.userHome, '.local', 'bin', host.platform === 'win32' ? 'claude.exe' : 'claude'),
  ],
  oldestVersions: (site) => (usesArgs(site) ? OLDEST_WITH_ARGS : OLDEST),
  serviceObstacle,
  skillsFolder: (site) => join(folderOf(site), 'skills'),
  commandsFolder: (site) => join(folderOf(site), 'commands'),
  placements: (site, launch) => [serverEntry(site, launch), hookLists(site, launch), ...gitExclusion(site)],
  misplaced,
  probe: (site, launch) => {
    const { command, args } = commandOf(site, launch);
    return {
      command: args ? [command, ...args] : throughShell(site.host.platform, command),
      failure: ({ id, command, output, cwd }) => ({
        hook_event_name: 'PostToolUseFailure',
        session_id: 'self-test',
        cwd,
        tool_name: 'Bash',
        tool_input: { command },
        tool_use_id: id,
        error: `Exit code 1\n${output}`,
      }),
    };
  },
  hasPlugin,
  check: checkHooksAreOn,
  nextSteps: () => ['Start a new session.'],
};

function folderOf({ host, scope, project }: InstallSite): string {
  return scope === 'user' ? claudeFolder(host) : join(project.root, '.claude');
}

/** Copilot runs a project's hooks too. It ignores `args` and refuses the call when a hook fails, so it needs a line. */
function usesArgs({ host, scope }: InstallSite): boolean {
  return host.platform === 'win32' && scope === 'user';
}

function commandOf(site: InstallSite, launch: Launch): { command: string; args?: string[]; shell?: string } {
  if (usesArgs(site)) return { command: launch.node, args: hookArguments(launch, 'claude') };
  return site.host.platform === 'win32'
    ? { command: powershellHookLine(launch, 'claude'), shell: 'powershell' }
    : { command: posixHookLine(launch, 'claude') };
}

function hookLists(site: InstallSite, launch: Launch): Placement {
  return {
    kind: 'hooks',
    file: join(folderOf(site), site.scope === 'user' ? 'settings.json' : 'settings.local.json'),
    hooks: claudeHooks({ transport: launch.transport, command: commandOf(site, launch) }),
  };
}

/** A project's server goes in the user's own file too, not in `.mcp.json`, which is committed. */
function serverEntry({ host, scope, project }: InstallSite, launch: Launch, location = project.location): Placement {
  return {
    kind: 'server',
    file: stateFile(host),
    path: [...(scope === 'user' ? [] : ['projects', projectKey(host, location)]), 'mcpServers', SERVICE_NAME],
    value:
      launch.transport === 'service'
        ? { type: 'stdio', command: launch.node, args: serviceArguments(launch) }
        : undefined,
  };
}

/** Claude Code keeps its local settings out of git only when it makes that file itself. */
function gitExclusion({ scope, project: { gitFolder } }: InstallSite): Placement[] {
  if (scope === 'user' || !gitFolder || !existsSync(join(gitFolder, 'HEAD'))) return [];
  const line = '# unloop: this file names paths on this machine\n/.claude/settings.local.json';
  return [{ kind: 'line', file: join(gitFolder, 'info', 'exclude'), line }];
}

/** The service of a submodule or a `--separate-git-dir` clone, listed under its git folder. */
function misplaced(site: InstallSite, launch: Launch): Placement[] {
  const { gitFolder, location } = site.project;
  const repository = gitFolder ? repositoryPath(gitFolder) : location;
  return site.scope === 'user' || repository === location ? [] : [serverEntry(site, launch, repository)];
}
