import { expect, test } from 'vitest';
import { readEvent } from '../../../agents/codex/events.ts';
import { edited, failed, jsonLines } from '../../../scripts/sample/session.ts';
import { sandbox } from '../../support/sandbox.ts';
import { FORMATS, readAll, readRows, session } from '../../support/transcripts.ts';

const meta = (more) => ({ type: 'session_meta', payload: { id: 'thread', cwd: '/work', ...more } });
const message = (payload) => ({ type: 'response_item', payload });
const record = (item) => ({ type: 'event_msg', payload: { type: 'item_completed', item } });
const request = (call_id, name, input) =>
  message({ type: 'function_call', call_id, name, arguments: JSON.stringify(input) });
const script = (call_id, input) => message({ type: 'custom_tool_call', call_id, name: 'exec', input });
const answer = (call_id, output) => message({ type: 'function_call_output', call_id, output });
const printed = (...texts) => texts.map((text) => ({ type: 'input_text', text }));
const patch = (path) => `*** Begin Patch\n*** Update File: ${path}\n@@\n-old\n+new\n*** End Patch\n`;
const told = ({ calls }) =>
  calls.map(({ call, result }) => [call.command ?? call.edits?.[0].path, result.status, result.output]);

test.each([
  ['Codex direct', 'call_'],
  ['Codex code mode', 'exec-'],
])('%s: calls and ids are those that the hooks were told of', async (format, prefix) => {
  const one = session([failed('make', 'no rule', 2), edited('a.txt', 'old', 'new')]);
  const file = sandbox().write('rollout.jsonl', jsonLines(FORMATS[format](one)));
  const hookSaw = async (index, tool_name, command) => {
    const use = { tool_name, tool_input: { command }, tool_use_id: `${prefix}${one.id}_${index}`, tool_response: '' };
    const event = { hook_event_name: 'PostToolUse', session_id: one.id, cwd: one.cwd, transcript_path: file };
    return (await readEvent({ ...event, ...use })).calls[0];
  };
  expect((await readAll(file)).calls).toMatchObject([
    await hookSaw(0, 'Bash', 'make'),
    await hookSaw(1, 'apply_patch', patch('a.txt')),
  ]);
});

test('a patch rejected inside a script is found, though it leaves no record', async () => {
  const source = `const second = \`${patch('b.txt')}\`;`;
  const read = await readRows(sandbox(), [
    meta({ history_mode: 'paginated' }),
    script(
      'c1',
      `await tools.apply_patch(${JSON.stringify(patch('a.txt'))}); ${source} await tools.apply_patch(second)`,
    ),
    record({ type: 'FileChange', id: 'exec-1', status: 'completed', changes: { '/work/a.txt': { type: 'update' } } }),
    answer('c1', printed('Script failed\nOutput:\n', 'Script error:\napply_patch verification failed: no such lines')),
  ]);
  expect(told(read)).toEqual([
    ['a.txt', 'ok', ''],
    ['b.txt', 'failed', 'apply_patch verification failed: no such lines'],
  ]);
});

test("a script that merely prints a patch's rejection has not had one", async () => {
  const read = await readRows(sandbox(), [
    meta({ history_mode: 'paginated' }),
    script('c1', 'text(await tools.exec_command({cmd: "cat notes"}))'),
    answer('c1', printed('apply_patch verification failed')),
  ]);
  expect(read.calls).toEqual([]);
});

test('in a legacy script, outputs go to commands only when they can be matched', async () => {
  const two = `await tools.exec_command({ cmd: 'echo \\'a\\'', workdir: 'sub' }); await tools.exec_command({cmd:"false"})`;
  const read = await readRows(sandbox(), [
    meta(),
    script('c1', two),
    answer('c1', printed('{"exit_code":0,"output":"a"}', '{"exit_code":1,"output":""}')),
    script('c2', two),
    answer('c2', printed('{"exit_code":1,"output":"whose?"}')),
  ]);
  expect(told(read)).toEqual([
    ["echo 'a'", 'ok', 'a'],
    ['false', 'failed', ''],
    ["echo 'a'", 'unknown', ''],
    ['false', 'unknown', ''],
  ]);
  expect(read.calls[0].call.cwd).toBe('/work/sub');
});

test('every earlier form of the shell tool and its output', async () => {
  const read = await readRows(sandbox(), [
    meta(),
    request('a', 'shell', { command: ['bash', '-lc', 'make'] }),
    answer('a', '{"output":"no rule","metadata":{"exit_code":2}}'),
    request('b', 'shell_command', { command: 'ls' }),
    answer('b', 'Exit code: 0\nWall time: 0.1 seconds\nOutput:\nExit code: 9\n'),
    message({ type: 'local_shell_call', call_id: 'c', action: { command: ['grep', '-c', 'a b'] } }),
    answer('c', 'exec command rejected by user'),
    request('d', 'shell', { command: ['apply_patch', patch('a.txt')] }),
    answer('d', 'apply_patch verification failed: no such lines'),
  ]);
  expect(told(read)).toEqual([
    ['make', 'failed', 'no rule'],
    ['ls', 'ok', 'Exit code: 9\n'],
    ["grep -c 'a b'", 'skipped', 'exec command rejected by user'],
    ['a.txt', 'failed', 'apply_patch verification failed: no such lines'],
  ]);
});

test.each([
  ['a legacy thread', []],
  [
    'one with records',
    [
      record({
        type: 'CommandExecution',
        id: 'a',
        process_id: '7',
        command: ['sh', '-c', 'slow'],
        status: 'failed',
        exit_code: 3,
        aggregated_output: 'start\nend\n',
      }),
    ],
  ],
])('a polled command is one call with all its output, in %s', async (_, records) => {
  const read = await readRows(sandbox(), [
    meta(),
    request('a', 'exec_command', { cmd: 'slow' }),
    answer('a', 'Wall time: 1 seconds\nProcess running with session ID 7\nOutput:\nstart\n'),
    request('b', 'write_stdin', { session_id: 7, chars: '' }),
    ...records,
    answer('b', 'Wall time: 1 seconds\nProcess exited with code 3\nOutput:\nend\n'),
  ]);
  expect(told(read)).toEqual([['slow', 'failed', 'start\nend\n']]);
  expect(read.skipped.unfinishedCalls).toBe(0);
});

test.each([{ session_id: 'root' }, { source: { subagent: { thread_spawn: { parent_thread_id: 'root' } } } }])(
  "a subagent's calls belong to its parent's session, and its task is no prompt",
  async (parent) => {
    const { entries } = await readRows(sandbox(), [
      meta(parent),
      meta({ id: 'root' }),
      { type: 'event_msg', payload: { type: 'user_message', message: 'Your task' } },
      record({
        type: 'McpToolCall',
        id: 'exec-1',
        server: 'db',
        tool: 'query',
        status: 'failed',
        error: { message: 'boom' },
      }),
    ]);
    expect(entries).toMatchObject([
      {
        session: 'root',
        subagent: 'thread',
        call: { kind: 'mcp', tool: 'mcp__db__query' },
        result: { status: 'failed' },
      },
    ]);
  },
);

test('a rollout from Windows keeps its own paths', async () => {
  const command = ['C:\\Program Files\\PowerShell\\7\\pwsh.exe', '-NoProfile', '-Command', 'npm test'];
  const { calls } = await readRows(sandbox(), [
    meta({ cwd: 'C:\\my work' }),
    record({ type: 'CommandExecution', id: 'exec-1', command, cwd: 'file:///C:/my%20work/sub', status: 'completed' }),
    request('b', 'shell_command', { command: 'dir', workdir: 'sub' }),
    answer('b', 'Exit code: 0\nOutput:\n'),
  ]);
  expect(calls.map(({ call }) => [call.command, call.cwd])).toEqual([
    ['npm test', 'C:\\my work\\sub'],
    ['dir', 'C:\\my work\\sub'],
  ]);
});

test("a call's record in an unknown form is counted, not dropped in silence", async () => {
  const item = { type: 'CommandExecution', id: 'exec-1', command: ['ls'], status: 'failed', exit_code: 'two' };
  expect(await readRows(sandbox(), [meta(), record(item)])).toMatchObject({ calls: [], skipped: { unknownRows: 1 } });
});
