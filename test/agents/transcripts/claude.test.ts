import { expect, test } from 'vitest';
import { readEvent } from '../../../agents/claude/events.ts';
import { sandbox } from '../../support/sandbox.ts';
import { readRows } from '../../support/transcripts.ts';

const row = (type, content, more) => ({
  type,
  sessionId: 's',
  cwd: '/work',
  message: { role: type, content },
  ...more,
});
const use = (id, name, input) => ({ type: 'tool_use', id, name, input });
const result = (id, content, is_error) => ({ type: 'tool_result', tool_use_id: id, content, is_error });

test.each([
  ['Bash', { command: 'make' }, { error: 'Exit code 2\nno rule' }],
  ['Bash', { command: 'make' }, { tool_response: { stdout: 'built', stderr: 'a warning' } }],
  ['Bash', { command: 'serve' }, { tool_response: { stdout: '', backgroundTaskId: 'b1' } }],
  ['Edit', { file_path: '/work/a', old_string: 'x', new_string: 'y' }, { tool_response: { filePath: '/work/a' } }],
  ['mcp__db__query', { sql: 'x' }, { error: 'syntax error' }],
])('a %s call is the one that its hook was told of', async (tool_name, tool_input, { error, tool_response }) => {
  const hook_event_name = error ? 'PostToolUseFailure' : 'PostToolUse';
  const payload = { session_id: 's', cwd: '/work', tool_use_id: 't1', tool_name, tool_input, error, tool_response };
  const { calls } = await readRows(sandbox(), [
    row('assistant', [use('t1', tool_name, tool_input)]),
    row('user', [result('t1', error ?? 'as shown', Boolean(error))], {
      toolUseResult: tool_response,
      cwd: '/work/moved',
    }),
  ]);
  expect(calls.map(({ call, result }) => ({ call, result }))).toEqual(readEvent({ hook_event_name, ...payload }).calls);
});

test('old transcripts: several calls in a row, results as blocks, and a subagent in the main file', async () => {
  const { calls } = await readRows(sandbox(), [
    { type: 'summary', summary: 'Earlier work' },
    row('assistant', [use('a', 'Bash', { command: 'one' }), use('b', 'Bash', { command: 'two' })]),
    row('assistant', [use('c', 'Bash', { command: 'three' })], { isSidechain: true }),
    row('user', [result('c', 'no such file', true)], { isSidechain: true, version: '1.0.128' }),
    row('user', [result('b', [{ type: 'text', text: '2' }]), result('a', '1')], { toolUseResult: { stdout: '1' } }),
  ]);
  expect(calls.map(({ call, result, subagent }) => [call.id, result.status, result.output, subagent])).toEqual([
    ['c', 'failed', 'no such file', 'sidechain'],
    ['b', 'ok', '2', undefined],
    ['a', 'ok', '1', undefined],
  ]);
});

test('a refused call is no failure, however the refusal is worded', async () => {
  const { calls } = await readRows(sandbox(), [
    row('assistant', [use('a', 'Bash', { command: 'rm -r /' })]),
    row('user', [result('a', 'Not today.', true)], { toolDenialKind: 'permission-rule' }),
  ]);
  expect(calls[0].result.status).toBe('skipped');
});

test.each([
  ['2.0.55', 'Bash', 'no, that will fail: use pnpm', 'skipped'],
  ['2.0.55', 'Edit', 'leave that file alone', 'skipped'],
  ['2.0.55', 'Bash', 'Exit code 1\nuse pnpm', 'failed'],
  ['2.0.55', 'Bash', 'Command timed out after 2m 0s', 'failed'],
  ['2.0.55', 'Bash', '<tool_use_error>InputValidationError: no timeout</tool_use_error>', 'failed'],
  ['2.0.55', 'Edit', "EACCES: permission denied, open '/work/a'", 'failed'],
  ['2.0.55', 'Edit', 'File has been unexpectedly modified.', 'failed'],
  ['2.0.55', 'Bash', 'Command failed: spawn sh EAGAIN', 'failed'],
  ['2.0.29', 'Bash', 'use pnpm', 'failed'],
  ['1.0.128', 'Bash', 'use pnpm', 'failed'],
])("in version %s, %s's error %j counts as %s", async (version, tool, text, status) => {
  const { calls } = await readRows(sandbox(), [
    row('assistant', [use('a', tool, { command: 'npm i', file_path: '/work/a' })]),
    row('user', [result('a', text, true)], { version, toolUseResult: `Error: ${text}` }),
  ]);
  expect(calls[0].result.status).toBe(status);
});

test("only the user's own words are prompts, and copies of messages in other rows are not calls", async () => {
  const { entries, skipped } = await readRows(sandbox(), [
    row('user', [{ type: 'text', text: 'Use pnpm' }]),
    row('user', 'A caveat', { isMeta: true }),
    row('user', '<task-notification>done</task-notification>'),
    row('user', '<local-command-stdout>ok</local-command-stdout>'),
    row('user', '[Request interrupted by user]'),
    row('user', 'Your task', { isSidechain: true, agentId: 'a1' }),
    row('api-request-blob', [use('a', 'Bash', { command: 'ls' })]),
    { type: 'system', subtype: 'compact_boundary' },
    row('user', 'So far…', { isCompactSummary: true }),
  ]);
  expect(entries).toMatchObject([{ type: 'prompt', text: 'Use pnpm' }, { type: 'compaction' }]);
  expect(skipped.unfinishedCalls).toBe(0);
});

test('a result written before its call is found, but an older one of the same id is not taken for it', async () => {
  const at = (second) => ({ timestamp: `2026-06-01T09:00:0${second}Z` });
  const { calls, skipped } = await readRows(sandbox(), [
    row('user', [result('call_0', 'of a call that was cut off')], at(0)),
    row('user', [result('t1', 'Exit code 2\nno rule', true)], at(2)),
    row('assistant', [use('t1', 'Bash', { command: 'make' })], at(1)),
    row('assistant', [use('call_0', 'Bash', { command: 'ls' })], at(3)),
  ]);
  expect(calls).toMatchObject([{ call: { id: 't1' }, result: { status: 'failed', exitCode: 2 } }]);
  expect(skipped.unfinishedCalls).toBe(1);
});
