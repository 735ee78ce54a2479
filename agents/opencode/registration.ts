import { dirname, join, resolve } from 'node:path';
import type { Host } from '../../config/index.ts';
import { hookArguments } from '../hook-command.ts';
import { type InstallSite, type Launch, OWN_MARK, type Registration } from '../registration.ts';
import { sharedSkillsFolder, stepsAfterInstall } from '../sites.ts';

/** The bundle of plugin.ts, beside the program. */
const PLUGIN_BUNDLE = 'opencode-plugin.cjs';

export const registration: Registration = {
  configFolder,
  program: 'opencode',
  skillsFolder: sharedSkillsFolder,
  placements: (site, launch) => [{ kind: 'file', file: pluginFile(site), content: loader(launch) }],
  probe: (_site, launch) => ({
    command: commandOf(launch),
    failure: ({ id, command, output, cwd }) => ({
      directory: cwd,
      input: { tool: 'bash', sessionID: 'self-test', callID: id, args: { command } },
      output: { output, metadata: { exit: 1 } },
    }),
  }),
  nextSteps: (site) => stepsAfterInstall(site, pluginFile(site)),
};

/** The same on macOS and Windows. */
function configFolder(host: Host): string {
  return resolve(host.env.XDG_CONFIG_HOME || join(host.userHome, '.config'), 'opencode');
}

function pluginFile({ host, scope, project }: InstallSite): string {
  return join(scope === 'user' ? configFolder(host) : join(project.root, '.opencode'), 'plugins', 'unloop.js');
}

/** Node is named in full because, inside a plugin, `process.execPath` is OpenCode itself. */
function commandOf(launch: Launch): string[] {
  return [launch.node, ...hookArguments(launch, 'opencode')];
}

function loader(launch: Launch): string {
  return `// ${OWN_MARK}
import { createRequire } from 'node:module';

export const Unloop = async (context) => {
  try {
    const { createPlugin } = createRequire(import.meta.url)(${JSON.stringify(join(dirname(launch.entry), PLUGIN_BUNDLE))});
    return createPlugin(context, ${JSON.stringify(commandOf(launch))});
  } catch {
    // Without its runtime, unloop stays out of the way. \`unloop doctor\` tells what is missing.
    return {};
  }
};
`;
}
