import { join } from 'node:path';
import { HOOK_TIMEOUT_SECONDS, hookLine, mcpServerEntry, throughShell } from '../hook-command.ts';
import type { Diagnosis, InstallSite, Registration } from '../registration.ts';
import { readSettings, sharedSkillsFolder, stepsAfterInstall } from '../sites.ts';
import { copilotFolder } from './folder.ts';

const EVENTS = [
  'sessionStart',
  'userPromptSubmitted',
  'preToolUse',
  'postToolUse',
  'postToolUseFailure',
  'agentStop',
  'sessionEnd',
];

export const registration: Registration = {
  configFolder: copilotFolder,
  program: 'copilot',
  skillsFolder: sharedSkillsFolder,
  placements(site, launch) {
    const { platform } = site.host;
    const shell = platform === 'win32' ? 'powershell' : 'bash';
    // The line cannot fail, and must not: Copilot denies the call when a preToolUse hook exits with an error.
    const hooks = EVENTS.map((event) => [
      event,
      { type: 'command', [shell]: hookLine(platform, launch, 'copilot', event), timeoutSec: HOOK_TIMEOUT_SECONDS },
    ]);
    return [
      { kind: 'hooks', file: hooksFile(site), hooks: Object.fromEntries(hooks), required: { version: 1 } },
      mcpServerEntry(serversFile(site), launch, { type: 'local', tools: ['*'] }),
    ];
  },
  probe: ({ host }, launch) => ({
    command: throughShell(host.platform, hookLine(host.platform, launch, 'copilot', 'postToolUse')),
    failure: ({ command, output, cwd }) => ({
      sessionId: 'self-test',
      cwd,
      toolName: 'bash',
      toolArgs: { command },
      toolResult: { resultType: 'success', textResultForLlm: `${output}\n<shellId: 0 completed with exit code 1>` },
    }),
  }),
  nextSteps: (site) => [
    ...stepsAfterInstall(site, hooksFile(site), serversFile(site)),
    ...(site.scope === 'project' ? ["Copilot runs a project's hooks only once you trust its folder."] : []),
  ],
  check: async (site) => switchedOff(site),
};

function hooksFile({ host, scope, project }: InstallSite): string {
  return join(scope === 'user' ? copilotFolder(host) : join(project.root, '.github'), 'hooks', 'unloop.json');
}

function serversFile({ host, scope, project }: InstallSite): string {
  return scope === 'user' ? join(copilotFolder(host), 'mcp-config.json') : join(project.root, '.github', 'mcp.json');
}

function switchedOff({ host }: InstallSite): Diagnosis[] {
  return ['settings.json', 'config.json']
    .map((name) => join(copilotFolder(host), name))
    .filter((file) => readSettings(file).disableAllHooks === true)
    .map((file) => ({
      check: 'registration',
      level: 'problem',
      message: `${file} turns all hooks off`,
      remedy: 'Set disableAllHooks to false.',
    }));
}
