import { dirname, join, resolve } from 'node:path';
import { type Host, runtimeFolder } from '../../config/index.ts';
import { serviceArguments } from '../hook-command.ts';
import { type InstallSite, type Launch, OWN_MARK, type Registration } from '../registration.ts';
import { SERVICE_NAME } from '../service-names.ts';
import { sharedSkillsFolder, stepsAfterInstall } from '../sites.ts';
import type { Options } from './plugin/sessions.ts';

// The bundles of plugin/ and of stand-in.ts, beside the program.
const PLUGIN_BUNDLE = 'opencode-plugin.cjs';
const STAND_IN_BUNDLE = 'opencode-stand-in.cjs';

export const registration: Registration = {
  configFolder,
  program: 'opencode',
  skillsFolder: sharedSkillsFolder,
  placements: (site, launch) => [{ kind: 'file', file: pluginFile(site), content: loader(launch) }],
  probe: (site, launch) => ({
    command: [launch.node, join(runtimeFolder(), STAND_IN_BUNDLE), pluginFile(site)],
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

/** Each version of OpenCode takes its own function from the default export. Early releases know only named ones. */
function loader(launch: Launch): string {
  // Node is named in full because, inside a plugin, `process.execPath` is OpenCode itself.
  const options: Options = {
    command: [launch.node, ...serviceArguments(launch)],
    offersTools: launch.transport === 'service',
  };
  return `// ${OWN_MARK}
import { createRequire } from 'node:module';

const bundle = ${JSON.stringify(join(dirname(launch.entry), PLUGIN_BUNDLE))};
const options = ${JSON.stringify(options)};

async function start(name, context) {
  try {
    return await createRequire(bundle)(bundle)[name](context, options);
  } catch {
    // Without its runtime, unloop stays out of the way. \`unloop doctor\` tells what is missing.
  }
}

export const Unloop = async (context) => (await start('server', context)) ?? {};

export default { id: '${SERVICE_NAME}', server: Unloop, setup: (context) => start('setup', context) };
`;
}
