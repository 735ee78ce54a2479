import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { type Driver, type Move, namedEvents, offersTools, type Place } from './driver.ts';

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

function blockOf(move: Move, { project }: Place): [block: object, delta: object] {
  const use = (name: string, input: unknown): [object, object] => [
    { type: 'tool_use', id: move.id, name, input: {} },
    { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  ];
  switch (move.type) {
    case 'shell':
      return use('Bash', { command: move.command });
    case 'read':
      return use('Read', { file_path: resolve(project, move.path) });
    case 'edit':
      return use('Edit', { file_path: resolve(project, move.path), old_string: move.before, new_string: move.after });
    case 'mcp':
      return use(`mcp__${move.server}__${move.name}`, move.input);
    case 'tool':
      return use(move.name, move.input);
    case 'subagent':
      return use('Agent', { description: 'Help', prompt: move.task, run_in_background: false });
    case 'say':
      return [
        { type: 'text', text: '' },
        { type: 'text_delta', text: move.text },
      ];
  }
}
