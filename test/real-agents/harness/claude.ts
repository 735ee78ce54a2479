import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import {
  BIN_FOLDER,
  type Driver,
  type Move,
  namedEvents,
  offersTools,
  type Place,
  type Translate,
  toolUseOf,
} from './driver.ts';

const ALLOWED_TOOLS = 'Bash,Read,Edit,Write,Agent,mcp__unloop,mcp__fixture';

export const claude: Driver = {
  id: 'claude',
  name: 'Claude Code',
  program: 'claude',
  prepare: (_place, url, prompt) => ({
    args: [
      ...['-p', prompt, '--permission-mode', 'manual', `--allowedTools=${ALLOWED_TOOLS}`],
      ...['--output-format', 'stream-json', '--verbose', '--include-hook-events'],
    ],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'sk-ant-dummy',
      DISABLE_TELEMETRY: '1',
      DISABLE_ERROR_REPORTING: '1',
      DISABLE_AUTOUPDATER: '1',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
  }),
  isTurn: (request) => offersTools(request) && !request.path.includes('count_tokens'),
  stream(moves, place, { body }) {
    const usage = { input_tokens: 10, output_tokens: 10 };
    const message = { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model: body.model, usage };
    const stop = moves.every(({ type }) => type === 'say') ? 'end_turn' : 'tool_use';
    return namedEvents([
      { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
      ...moves.flatMap((move, index) => {
        const [block, delta] = blockOf(move, place);
        return [
          { type: 'content_block_start', index, content_block: block },
          { type: 'content_block_delta', index, delta },
          { type: 'content_block_stop', index },
        ];
      }),
      { type: 'message_delta', delta: { stop_reason: stop }, usage },
      { type: 'message_stop' },
    ]);
  },
};

/** The last release before `mcp_tool` hooks. Its folder, put on PATH, holds `claude`. */
export const OLD_CLAUDE_FOLDER = resolve(BIN_FOLDER, `../old-claude-${process.arch}`);

export const oldClaude: Driver = {
  ...claude,
  name: 'Claude Code 2.1.117',
  program: resolve(OLD_CLAUDE_FOLDER, 'claude'),
  prepare(place, url, prompt) {
    const { args, env } = claude.prepare(place, url, prompt);
    return { args: args.map((word) => (word === 'manual' ? 'default' : word)), env };
  },
};

const translate: Translate = (action, { project }) => {
  switch (action.type) {
    case 'shell':
      return ['Bash', { command: action.command }];
    case 'read':
      return ['Read', { file_path: resolve(project, action.path) }];
    case 'edit':
      return [
        'Edit',
        { file_path: resolve(project, action.path), old_string: action.before, new_string: action.after },
      ];
    case 'mcp':
      return [`mcp__${action.server}__${action.name}`, action.input];
    case 'subagent':
      return ['Agent', { description: 'Help', prompt: action.task, run_in_background: false }];
  }
};

function blockOf(move: Move, place: Place): [block: object, delta: object] {
  if (move.type === 'say') {
    return [
      { type: 'text', text: '' },
      { type: 'text_delta', text: move.text },
    ];
  }
  const [name, input] = toolUseOf(move, place, translate);
  return [
    { type: 'tool_use', id: move.id, name, input: {} },
    { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  ];
}
