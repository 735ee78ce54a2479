import { join, resolve } from 'node:path';
import { chatCompletions } from './chat-completions.ts';
import { type Driver, mergeJson, offersTools } from './driver.ts';
import { tool } from './script.ts';

const PROVIDER = 'openai-compatible';

export const cline: Driver = {
  id: 'cline',
  name: 'Cline',
  program: 'cline',
  prepare({ userHome }, url, prompt) {
    const settings = { provider: PROVIDER, apiKey: 'dummy', model: 'mock', baseUrl: `${url}/v1` };
    mergeJson(join(userHome, '.cline/data/settings/providers.json'), {
      version: 1,
      lastUsedProvider: PROVIDER,
      providers: { [PROVIDER]: { settings, updatedAt: new Date().toISOString(), tokenSource: 'manual' } },
    });
    return {
      args: ['--auto-approve', 'true', '--json', '-P', PROVIDER, '-m', 'mock', prompt],
      env: { CLINE_TELEMETRY_DISABLED: '1', CLINE_NO_AUTO_UPDATE: '1', CLINE_SESSION_BACKEND_MODE: 'local' },
    };
  },
  isTurn: offersTools,
  stream: chatCompletions((action, { project }) => {
    switch (action.type) {
      case 'shell':
        return ['run_commands', { commands: [action.command] }];
      case 'read':
        return ['read_files', { files: [{ path: resolve(project, action.path) }] }];
      case 'edit':
        return ['editor', { path: resolve(project, action.path), old_text: action.before, new_text: action.after }];
      case 'mcp':
        return [`${action.server}__${action.name}`, action.input];
      case 'subagent':
        return ['spawn_agent', { systemPrompt: 'Help.', task: action.task }];
    }
  }),
  finish: tool('submit_and_exit', { summary: 'The scripted run has finished.', verified: true }),
};
