import { dirname, join, resolve } from 'node:path';
import type { Host } from '../../config/index.ts';
import { unicodeEscape } from '../../text/index.ts';
import { hookLine, mcpServerEntry, posixHookLine, powershellHookLine, throughShell } from '../hook-command.ts';
import {
  type Diagnosis,
  type InstallSite,
  type Launch,
  OWN_MARK,
  type OwnFile,
  type Registration,
} from '../registration.ts';
import { sharedSkillsFolder, stepsAfterInstall } from '../sites.ts';
import { checkExtension } from './extension.ts';
import { clineFolder, dataFolder } from './folder.ts';
import { hookFile, hookFiles, isOurs } from './hook-files.ts';

const CALL_EVENT = 'PostToolUse';
const EVENTS = ['TaskStart', 'UserPromptSubmit', CALL_EVENT, 'TaskComplete'];

export const registration: Registration = {
  configFolder: clineFolder,
  program: 'cline',
  skillsFolder: sharedSkillsFolder,
  serviceObstacle: ({ scope }) => (scope === 'project' ? 'it has no list of servers for one project' : undefined),
  placements: (site, launch) => [
    ...EVENTS.flatMap((event) => hookFiles(site, event)).map(
      (file): OwnFile => ({
        kind: 'file',
        file,
        content: site.host.platform === 'win32' ? powershellScript(launch) : posixScript(launch),
        isExecutable: true,
      }),
    ),
    ...(site.scope === 'user' ? [mcpServerEntry(serversFile(site.host), launch)] : []),
  ],
  probe: ({ host }, launch) => ({
    command: throughShell(host.platform, hookLine(host.platform, launch, 'cline')),
    failure: ({ id, command, output, cwd }) => ({
      hookName: 'tool_result',
      taskId: 'self-test',
      workspaceRoots: [cwd],
      tool_result: { id },
      postToolUse: {
        toolName: 'run_commands',
        result: JSON.stringify([
          { query: command, result: output, error: 'Command exited with code 1', success: false },
        ]),
      },
    }),
  }),
  nextSteps: (site) => stepsAfterInstall(site, dirname(hookFile(site, CALL_EVENT))),
  check: async (site) => [...crowdedOut(site), ...checkExtension(site)],
};

function serversFile(host: Host): string {
  return resolve(host.env.CLINE_MCP_SETTINGS_PATH || join(dataFolder(host), 'settings', 'cline_mcp_settings.json'));
}

function posixScript(launch: Launch): string {
  return `#!/bin/sh\n# ${OWN_MARK}\n${posixHookLine(launch, 'cline')}\n`;
}

/** Windows PowerShell reads a script in the system's code page, so a path with other letters is written in escapes. */
function powershellScript(launch: Launch): string {
  const line = powershellHookLine(launch, 'cline');
  const escaped = line.replace(/[^ -~]|['\\]/g, unicodeEscape);
  const code = /[^ -~]/.test(line) ? `Invoke-Expression ([regex]::Unescape('${escaped}'))` : line;
  return `# ${OWN_MARK}\r\n${code}\r\n`;
}

function crowdedOut(site: InstallSite): Diagnosis[] {
  const file = hookFile(site, CALL_EVENT);
  if (isOurs(file)) return [];
  return [
    {
      check: 'registration',
      level: 'problem',
      message: `unloop has no ${CALL_EVENT} script, and so sees no tool call`,
      remedy: `Install again. If ${file} is your own, have it pipe its input to \`unloop hook cline\`.`,
    },
  ];
}
