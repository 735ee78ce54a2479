import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Driver, type Move, namedEvents, writeText } from './driver.ts';

const OURS = ' # scripted model';

/** The default: the model writes JavaScript that calls the tools. */
export const codex = codexDriver('Codex', true, []);
/** The one bundled model that calls tools itself. */
export const codexDirect = codexDriver('Codex with direct tools', false, [
  '--model',
  'gpt-5.5',
  '--enable',
  'multi_agent_v2',
]);

function codexDriver(name: string, isCodeMode: boolean, modelArgs: string[]): Driver {
  return {
    id: 'codex',
    name,
    program: 'codex',
    prepare({ userHome }, url, prompt) {
      pointAtModel(join(userHome, '.codex/config.toml'), url);
      return {
        args: ['exec', prompt, '--json', '--dangerously-bypass-hook-trust', '-s', 'workspace-write', ...modelArgs],
        env: { MOCK_KEY: 'dummy' },
      };
    },
    isTurn: ({ path }) => path.endsWith('/responses'),
    stream(moves) {
      const id = `resp_${randomUUID()}`;
      const usage = { input_tokens: 10, output_tokens: 10, total_tokens: 20 };
      return namedEvents([
        { type: 'response.created', response: { id } },
        ...moves
          .flatMap((move) => itemsOf(move, isCodeMode))
          .map((item) => ({ type: 'response.output_item.done', item })),
        { type: 'response.completed', response: { id, usage } },
      ]);
    },
  };
}

/** Top-level keys have to come first. The rest of the file may be an installer's work, and stays as it is. */
function pointAtModel(file: string, url: string): void {
  const provider = `name = "mock", base_url = "${url}/v1", env_key = "MOCK_KEY", wire_api = "responses"`;
  const settings = [
    'model_provider = "mock"',
    `model_providers.mock = { ${provider}, request_max_retries = 0, stream_max_retries = 0 }`,
    'check_for_update_on_startup = false',
    'analytics.enabled = false',
  ];
  const others = (existsSync(file) ? readFileSync(file, 'utf8') : '')
    .split('\n')
    .filter((line) => !line.endsWith(OURS));
  writeText(file, [...settings.map((line) => line + OURS), ...others].join('\n'));
}

function itemsOf(move: Move, isCodeMode: boolean): object[] {
  const direct = (name: string, input: object | string, namespace?: string): object =>
    typeof input === 'string'
      ? { type: 'custom_tool_call', call_id: move.id, name, input }
      : { type: 'function_call', call_id: move.id, namespace, name, arguments: JSON.stringify(input) };
  const call = (name: string, input: object | string, namespace?: string): object =>
    isCodeMode
      ? direct('exec', `text(await tools.${namespace ? `${namespace}__` : ''}${name}(${JSON.stringify(input)}))`)
      : direct(name, input, namespace);
  switch (move.type) {
    case 'shell':
      return [call('exec_command', { cmd: move.command })];
    case 'read':
      return [call('exec_command', { cmd: `cat ${move.path}` })];
    case 'edit': {
      const change = `*** Update File: ${move.path}\n@@\n-${move.before}\n+${move.after}`;
      return [call('apply_patch', `*** Begin Patch\n${change}\n*** End Patch\n`)];
    }
    case 'mcp':
      return [call(move.name, move.input, `mcp__${move.server}`)];
    case 'tool':
      return [direct(move.name, move.input)];
    case 'subagent': {
      const task = { task_name: `task_${move.id.slice(-8)}`, message: move.task, fork_turns: 'none' };
      const wait = direct('wait_agent', { timeout_ms: 120_000 }, 'collaboration');
      return [direct('spawn_agent', task, 'collaboration'), { ...wait, call_id: `${move.id}_wait` }];
    }
    case 'say':
      return [{ type: 'message', role: 'assistant', id: move.id, content: [{ type: 'output_text', text: move.text }] }];
  }
}
