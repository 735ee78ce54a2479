import { delimiter, join, resolve } from 'node:path';
import { chatCompletions } from './chat-completions.ts';
import { BIN_FOLDER, type Driver, mergeJson, offersTools } from './driver.ts';
import { environmentOf } from './session.ts';

export const opencode: Driver = {
  id: 'opencode',
  name: 'OpenCode',
  program: 'opencode',
  prepare({ userHome }, url, prompt) {
    const options = { baseURL: `${url}/v1`, apiKey: 'dummy' };
    mergeJson(join(userHome, '.config/opencode/opencode.json'), {
      model: 'mock/m',
      provider: { mock: { npm: '@ai-sdk/openai-compatible', options, models: { m: { tool_call: true } } } },
    });
    return {
      args: ['run', '--title', 'Test', prompt],
      env: {
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
        OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
        npm_config_offline: 'true',
      },
    };
  },
  isTurn: offersTools,
  stream: chatCompletions((action, { project }) => {
    switch (action.type) {
      case 'shell':
        return ['bash', { command: action.command, description: 'Run' }];
      case 'read':
        return ['read', { filePath: resolve(project, action.path) }];
      case 'edit':
        return ['edit', { filePath: resolve(project, action.path), oldString: action.before, newString: action.after }];
      case 'mcp':
        return [`${action.server}_${action.name}`, action.input];
      case 'subagent':
        return ['task', { description: 'Help', subagent_type: 'general', prompt: action.task }];
    }
  }),
};

const VERSION_2_FOLDER = resolve(BIN_FOLDER, `../opencode-2-${process.arch}/bin`);

export const opencode2: Driver = {
  ...opencode,
  name: 'OpenCode 2',
  program: join(VERSION_2_FOLDER, 'opencode'),
  prepare(place, url, prompt) {
    const { args, env } = opencode.prepare(place, url, prompt);
    // unloop asks the `opencode` on the PATH for a session's export.
    const PATH = [VERSION_2_FOLDER, environmentOf(place).PATH].join(delimiter);
    // Otherwise it leaves a server running in the background.
    return { args: [...args, '--standalone'], env: { ...env, PATH } };
  },
  stream: chatCompletions((action) => {
    switch (action.type) {
      case 'shell':
        return ['shell', { command: action.command }];
      case 'read':
        return ['read', { path: action.path }];
      case 'edit':
        return ['edit', { path: action.path, oldString: action.before, newString: action.after }];
      case 'mcp':
        return [`${action.server}_${action.name}`, action.input];
      case 'subagent':
        return ['subagent', { description: 'Help', agent: 'general', prompt: action.task }];
    }
  }),
};
