import { join, resolve } from 'node:path';
import { chatCompletions } from './chat-completions.ts';
import { BIN_FOLDER, type Driver, mergeJson, offersTools } from './driver.ts';

export const copilot: Driver = {
  id: 'copilot',
  name: 'Copilot CLI',
  program: 'copilot',
  prepare({ userHome, project }, url, prompt) {
    mergeJson(join(userHome, '.copilot/config.json'), { trustedFolders: [project] });
    return {
      args: ['--prompt', prompt, '--allow-all-tools', '--allow-all-paths'],
      env: {
        COPILOT_OFFLINE: 'true',
        COPILOT_AUTO_UPDATE: 'false',
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_PROVIDER_API_KEY: 'dummy',
        COPILOT_MODEL: 'mock',
        // Copilot unpacks itself into its cache. Sharing that saves doing so for every home.
        XDG_CACHE_HOME: resolve(BIN_FOLDER, '../.cache'),
      },
    };
  },
  isTurn: offersTools,
  stream: chatCompletions((action, { project }) => {
    switch (action.type) {
      case 'shell':
        return ['bash', { command: action.command, description: 'Run' }];
      case 'read':
        return ['view', { path: resolve(project, action.path) }];
      case 'edit':
        return ['edit', { path: resolve(project, action.path), old_str: action.before, new_str: action.after }];
      case 'mcp':
        return [`${action.server}-${action.name}`, action.input];
      case 'subagent':
        return ['task', { name: 'help', description: 'Help', agent_type: 'general-purpose', prompt: action.task }];
    }
  }),
};
