import { join, resolve } from 'node:path';
import { type Driver, mergeJson, offersTools, type Translate, toolUseOf } from './driver.ts';

export const gemini: Driver = {
  id: 'gemini',
  name: 'Gemini CLI',
  program: 'gemini',
  prepare({ userHome }, url, prompt) {
    mergeJson(join(userHome, '.gemini/settings.json'), {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false },
      tools: { useRipgrep: false },
    });
    return {
      args: ['--model', 'gemini-2.5-flash', '--yolo', '--prompt', prompt],
      env: {
        GEMINI_API_KEY: 'dummy',
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_CLI_NO_RELAUNCH: 'true',
      },
    };
  },
  isTurn: (request) => offersTools(request) && request.path.includes('streamGenerateContent'),
  stream(moves, place) {
    const parts = moves.map((move) => {
      if (move.type === 'say') return { text: move.text };
      const [name, args] = toolUseOf(move, place, translate);
      return { functionCall: { id: move.id, name, args } };
    });
    const candidates = [{ content: { role: 'model', parts }, finishReason: 'STOP' }];
    const usageMetadata = { promptTokenCount: 10, candidatesTokenCount: 10, totalTokenCount: 20 };
    return `data: ${JSON.stringify({ candidates, usageMetadata })}\n\n`;
  },
};

const translate: Translate = (action, { project }) => {
  switch (action.type) {
    case 'shell':
      return ['run_shell_command', { command: action.command }];
    case 'read':
      return ['read_file', { file_path: resolve(project, action.path) }];
    case 'edit': {
      const change = { old_string: action.before, new_string: action.after };
      return ['replace', { file_path: resolve(project, action.path), instruction: 'Edit.', ...change }];
    }
    case 'mcp':
      return [`mcp_${action.server}_${action.name}`, action.input];
    case 'subagent':
      return ['invoke_agent', { agent_name: 'generalist', prompt: action.task }];
  }
};
