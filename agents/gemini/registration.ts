import { join } from 'node:path';
import { SECOND } from '../../config/index.ts';
import { isJsonObject } from '../../text/index.ts';
import { HOOK_TIMEOUT_SECONDS, hookLine, mcpServerEntry, throughShell } from '../hook-command.ts';
import type { Diagnosis, InstallSite, Registration } from '../registration.ts';
import { SERVICE_NAME } from '../service-names.ts';
import { readSettings, sharedSkillsFolder, stepsAfterInstall } from '../sites.ts';
import { geminiFolder, geminiHome } from './folder.ts';

const EVENTS = ['SessionStart', 'BeforeAgent', 'BeforeTool', 'AfterTool', 'AfterAgent', 'SessionEnd'];

export const registration: Registration = {
  configFolder: geminiFolder,
  program: 'gemini',
  skillsFolder: (site) => sharedSkillsFolder({ ...site, host: { ...site.host, userHome: geminiHome(site.host) } }),
  placements(site, launch) {
    const command = hookLine(site.host.platform, launch, 'gemini');
    // Unlike the other agents, Gemini counts in milliseconds.
    const handler = { name: SERVICE_NAME, type: 'command', command, timeout: HOOK_TIMEOUT_SECONDS * SECOND };
    const hooks = Object.fromEntries(EVENTS.map((event) => [event, { hooks: [handler] }]));
    return [{ kind: 'hooks', file: settingsFile(site), hooks }, mcpServerEntry(settingsFile(site), launch)];
  },
  probe: ({ host }, launch) => ({
    command: throughShell(host.platform, hookLine(host.platform, launch, 'gemini')),
    failure: ({ command, output, cwd }) => ({
      hook_event_name: 'AfterTool',
      session_id: 'self-test',
      cwd,
      tool_name: 'run_shell_command',
      tool_input: { command },
      tool_response: { llmContent: `Output: ${output}\nExit Code: 1` },
    }),
  }),
  nextSteps: (site) => [...stepsAfterInstall(site, settingsFile(site)), 'Gemini runs hooks only in folders you trust.'],
  check: async (site) =>
    [...new Set([settingsFile({ ...site, scope: 'user' }), settingsFile(site)])].flatMap(switchedOff),
};

function settingsFile({ host, scope, project }: InstallSite): string {
  return join(scope === 'user' ? geminiFolder(host) : join(project.root, '.gemini'), 'settings.json');
}

function switchedOff(file: string): Diagnosis[] {
  const { hooksConfig: config } = readSettings(file);
  if (!isJsonObject(config) || (config.enabled !== false && ![config.disabled].flat().includes(SERVICE_NAME)))
    return [];
  const remedy =
    config.enabled === false ? 'Set hooksConfig.enabled to true.' : `Run /hooks enable ${SERVICE_NAME} in Gemini.`;
  return [{ check: 'registration', level: 'problem', message: `${file} turns unloop's hooks off`, remedy }];
}
