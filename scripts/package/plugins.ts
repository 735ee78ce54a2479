import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { claudeHooks } from '../../agents/claude/registration.ts';
import { codexHooks, SERVICE_VARIABLES } from '../../agents/codex/registration.ts';
import { hookArguments, serviceArguments } from '../../agents/hook-command.ts';
import type { Launch } from '../../agents/registration.ts';
import { SERVICE_NAME } from '../../agents/service-names.ts';
import { ENTRY_FILE } from '../../config/runtime.ts';
import { SIGN_IN_VARIABLES } from '../../config/sign-in-variables.ts';
import manifest from '../../package.json' with { type: 'json' };
import { filesIn } from '../../setup/runtime.ts';
import { COMMANDS_FOLDER } from '../../setup/skills.ts';
import type { JsonObject } from '../../text/json.ts';

const { name, version, description, license } = manifest;
const IDENTITY = { name, version, description, license, author: { name } };

/** What makes `dist` a plugin, by path. It is all in dot folders, which the installer leaves out of a runtime. */
export function pluginFiles(dist: string): Record<string, JsonObject | string> {
  return { ...claudePlugin(dist), ...codexPlugin() };
}

function claudePlugin(dist: string): Record<string, JsonObject | string> {
  const launch = launchIn(variable('CLAUDE_PLUGIN_ROOT'));
  const commands = slashCommands(join(dist, 'skills', COMMANDS_FOLDER), launch);
  return {
    ...commands,
    '.claude-plugin/plugin.json': {
      ...IDENTITY,
      commands: Object.keys(commands),
      mcpServers: { [SERVICE_NAME]: { command: launch.node, args: serviceArguments(launch) } },
      hooks: asLists(
        claudeHooks({
          transport: launch.transport,
          command: { command: launch.node, args: hookArguments(launch, 'claude') },
          server: `plugin:${name}:${SERVICE_NAME}`,
        }),
      ),
    },
  };
}

/** The agent puts the plugin's name in front of each command, and the plugin puts no `unloop` on PATH. */
function slashCommands(folder: string, { node, entry }: Launch): Record<string, string> {
  const fallback = `If \`unloop\` is not on PATH, run \`${node} "${entry}"\` in its place.`;
  return Object.fromEntries(
    filesIn(folder).map((file) => [
      `./.claude-plugin/commands/${file.replace(`${name}-`, '')}`,
      readFileSync(join(folder, file), 'utf8').replace('\n---\n', (end) => `${end}\n${fallback}\n`),
    ]),
  );
}

function codexPlugin(): Record<string, JsonObject> {
  const launch = launchIn(variable('PLUGIN_ROOT'));
  const [entry, ...rest] = hookArguments(launch, 'codex');
  // sh and PowerShell read this line alike.
  const command = [launch.node, `"${entry}"`, ...rest].join(' ');
  // Codex fills in no variable for a server, but starts it in a folder relative to the plugin.
  // A plugin is the same for everyone, so it cannot know whether a reviewer is on.
  const variables = [...new Set([...SERVICE_VARIABLES, ...SIGN_IN_VARIABLES])];
  const server = { command: launch.node, args: serviceArguments(launchIn('.')), cwd: '.', env_vars: variables };
  const hooks = './.codex-plugin/hooks.json';
  const mcpServers = './.codex-plugin/servers.json';
  return {
    '.codex-plugin/plugin.json': { ...IDENTITY, hooks, mcpServers },
    [hooks]: { hooks: asLists(codexHooks(version, { transport: launch.transport, command: { command } })) },
    [mcpServers]: { mcpServers: { [SERVICE_NAME]: server } },
  };
}

function asLists(hooks: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(hooks).map(([event, group]) => [event, [group]]));
}

function launchIn(folder: string): Launch {
  return { node: 'node', entry: `${folder}/${ENTRY_FILE}`, transport: 'service' };
}

function variable(variableName: string): string {
  return `\${${variableName}}`;
}
