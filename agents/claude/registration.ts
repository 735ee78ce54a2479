import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '../../config/json.ts';
import { hookArguments, posixHookLine, powershellHookLine, serviceArguments, throughShell } from '../hook-command.ts';
import { type EventTable, type HookTableOptions, hookTable } from '../hook-table.ts';
import type { Launch, Placement, Registration, Site } from '../registration.ts';
import { SERVICE_NAME } from '../service-names.ts';
import { claudeFolder } from './folder.ts';
import { checkHooksAreOn, hasPlugin } from './settings.ts';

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

export function claudeHooks(options: HookTableOptions): Record<string, JsonObject> {
  return hookTable(EVENTS, { agent: 'claude' }, options);
}

export const registration: Registration = {
  configFolder: claudeFolder,
  program: 'claude',
  hasService: true,
  skillsFolder: (site) => join(folderOf(site), 'skills'),
  commandsFolder: (site) => join(folderOf(site), 'commands'),
  placements: (site, launch) => [serverEntry(site, launch), hookLists(site, launch), ...gitExclusion(site)],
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

function folderOf({ host, scope, project }: Site): string {
  return scope === 'user' ? claudeFolder(host) : join(project.root, '.claude');
}

/** Copilot runs a project's hooks too. It ignores `args` and refuses the call when a hook fails, so it needs a line. */
function commandOf({ host, scope }: Site, launch: Launch): { command: string; args?: string[]; shell?: string } {
  if (host.platform !== 'win32') return { command: posixHookLine(launch, 'claude') };
  return scope === 'user'
    ? { command: launch.node, args: hookArguments(launch, 'claude') }
    : { command: powershellHookLine(launch, 'claude'), shell: 'powershell' };
}

function hookLists(site: Site, launch: Launch): Placement {
  return {
    kind: 'hooks',
    file: join(folderOf(site), site.scope === 'user' ? 'settings.json' : 'settings.local.json'),
    hooks: claudeHooks({ transport: launch.transport, command: commandOf(site, launch) }),
  };
}

/** A project's server goes in the user's own file too, not in `.mcp.json`, which is committed. */
function serverEntry({ host, scope, project }: Site, launch: Launch): Placement {
  const projectKey = host.platform === 'win32' ? project.location.replaceAll('\\', '/') : project.location;
  return {
    kind: 'server',
    file: join(host.env.CLAUDE_CONFIG_DIR ? claudeFolder(host) : host.userHome, '.claude.json'),
    path: [...(scope === 'user' ? [] : ['projects', projectKey]), 'mcpServers', SERVICE_NAME],
    value:
      launch.transport === 'service'
        ? { type: 'stdio', command: launch.node, args: serviceArguments(launch) }
        : undefined,
  };
}

/** Claude Code keeps its local settings out of git only when it makes that file itself. */
function gitExclusion({ scope, project }: Site): Placement[] {
  const gitFolder = join(project.location, '.git');
  if (scope === 'user' || !existsSync(join(gitFolder, 'HEAD'))) return [];
  const line = '# unloop: this file names paths on this machine\n/.claude/settings.local.json';
  return [{ kind: 'line', file: join(gitFolder, 'info', 'exclude'), line }];
}
