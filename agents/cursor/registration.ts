import { join } from 'node:path';
import { HOOK_TIMEOUT_SECONDS, hookLine, mcpServerEntry, throughShell } from '../hook-command.ts';
import type { InstallSite, Registration } from '../registration.ts';
import { stepsAfterInstall } from '../sites.ts';

/** No permission hook is among them, so nothing here can block a call. */
const EVENTS = ['sessionStart', 'beforeSubmitPrompt', 'postToolUse', 'postToolUseFailure', 'stop', 'sessionEnd'];

export const registration: Registration = {
  configFolder: (host) => join(host.userHome, '.cursor'),
  program: 'cursor-agent',
  skillsFolder: (site) => inFolder(site, 'skills'),
  placements(site, launch) {
    const handler = { command: hookLine(site.host.platform, launch, 'cursor'), timeout: HOOK_TIMEOUT_SECONDS };
    const hooks = Object.fromEntries(EVENTS.map((event) => [event, handler]));
    return [
      { kind: 'hooks', file: inFolder(site, 'hooks.json'), hooks, required: { version: 1 } },
      mcpServerEntry(inFolder(site, 'mcp.json'), launch, { type: 'stdio' }),
    ];
  },
  probe: ({ host }, launch) => ({
    command: throughShell(host.platform, hookLine(host.platform, launch, 'cursor')),
    failure: ({ id, command, output, cwd }) => ({
      hook_event_name: 'postToolUseFailure',
      conversation_id: 'self-test',
      cwd,
      tool_name: 'Shell',
      tool_input: { command },
      tool_use_id: id,
      error_message: output,
    }),
  }),
  nextSteps: (site) => [
    ...stepsAfterInstall(site, inFolder(site, 'hooks.json'), inFolder(site, 'mcp.json')),
    "These hooks follow Cursor's documentation and have not been run in Cursor. `unloop doctor` shows whether events arrive.",
  ],
};

function inFolder({ host, scope, project }: InstallSite, name: string): string {
  return join(scope === 'user' ? host.userHome : project.root, '.cursor', name);
}
