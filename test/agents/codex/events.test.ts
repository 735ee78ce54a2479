import { appendFileSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readEvent } from '../../../agents/codex/events.ts';
import { contextOf } from '../../support/claude-payloads.ts';
import { attemptsOf, inProcess, sessionsOf } from '../../support/in-process.ts';
import { recorded, recordingPath } from '../../support/recorded.ts';
import { sandbox } from '../../support/sandbox.ts';

async function play(name) {
  const box = sandbox();
  const transcript_path = recordingPath(`codex/rollouts/${name}`);
  for (const payload of recorded(`codex/${name}`)) await inProcess(box, 'codex')({ ...payload, transcript_path });
  return attemptsOf(box).map(({ kind, outcome }) => `${kind} ${outcome}`);
}

const shellPost = (id, output, transcript_path = null) => ({
  session_id: 'session-1',
  hook_event_name: 'PostToolUse',
  transcript_path,
  tool_name: 'Bash',
  tool_input: { command: './check' },
  tool_use_id: id,
  tool_response: output,
});
const patch = (id, removed, hook_event_name = 'PreToolUse') => ({
  hook_event_name,
  tool_name: 'apply_patch',
  tool_use_id: id,
  tool_input: { command: `*** Begin Patch\n*** Update File: a.txt\n@@\n-${removed}\n+bye\n*** End Patch\n` },
});
const completed = (id, exit_code) =>
  `${JSON.stringify({ type: 'event_msg', payload: { type: 'item_completed', item: { id, status: 'failed', exit_code } } })}\n`;

test('exit codes come from the rollout; a failed patch and MCP call are seen without a Post', async () => {
  expect(await play('sample')).toEqual(['shell ok', 'shell failed', 'edit ok', 'edit failed', 'mcp failed']);
});

test('a patch written as a heredoc counts once', async () => {
  expect(await play('direct-patch')).toEqual(['edit ok', 'edit failed', 'edit ok', 'edit failed']);
});

test('a refused escalation is no failure', async () => {
  expect((await play('codemode-permission')).join()).not.toContain('failed');
});

test('without a rollout the outcome is unknown, and repeating it is no loop', async () => {
  const box = sandbox();
  for (const id of ['a', 'b', 'c', 'd'])
    expect(await inProcess(box, 'codex')(shellPost(id, 'checked 4 files'))).toBeUndefined();
  expect(attemptsOf(box).map(({ outcome }) => outcome)).toEqual(Array(4).fill('unknown'));
});

test('a record that reaches the rollout late is waited for', async () => {
  const rollout = sandbox().write('rollout.jsonl', '{"type":"session_meta","payload":{"history_mode":"paginated"}}\n');
  const event = readEvent(shellPost('late', 'boom', rollout));
  appendFileSync(rollout, completed('late', 3));
  expect((await event).calls[0].result).toEqual({ status: 'failed', exitCode: 3, output: 'boom' });
});

test('only the tail of a rollout is read', async () => {
  const rollout = sandbox().write('rollout.jsonl', completed('early', 1));
  truncateSync(rollout, 3 * 1024 ** 3);
  appendFileSync(rollout, `\n${completed('last', 2)}`);
  expect((await readEvent(shellPost('last', '', rollout))).calls[0].result.exitCode).toBe(2);
  expect((await readEvent(shellPost('early', '', rollout))).calls[0].result.status).toBe('unknown');
});

test('the reply holds only fields that Codex knows', async () => {
  const box = sandbox();
  const rollout = box.write('rollout.jsonl', completed('a', 1) + completed('b', 1));
  await box.hook(shellPost('a', 'error: no schema', rollout), 'codex');
  expect(await box.hook(shellPost('b', 'error: no schema', rollout), 'codex')).toEqual({
    hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: expect.stringMatching(/^\[unloop\]/) },
    systemMessage: expect.any(String),
  });
});

test('patches that keep failing are reminded of before the next one', async () => {
  const hook = inProcess(sandbox(), 'codex');
  const replies = [];
  for (const id of ['a', 'b', 'c', 'd']) replies.push(await hook(patch(id, 'absent')));
  expect(replies.slice(0, 2)).toEqual([undefined, undefined]);
  expect(replies.map(contextOf).join()).toContain('[unloop]');
});

test('a patch presumed rejected is corrected when its Post comes late', async () => {
  const box = sandbox();
  for (const payload of [
    patch('a', 'one'),
    patch('b', 'two'),
    patch('a', 'one', 'PostToolUse'),
    patch('b', 'two', 'PostToolUse'),
  ]) {
    await inProcess(box, 'codex')(payload);
  }
  expect(attemptsOf(box).map(({ outcome }) => outcome)).toEqual(['ok', 'ok']);
  expect(sessionsOf(box)[0].callCount).toBe(2);
});

test('a subagent is told by its rollout when the service cannot pass agent_id', async () => {
  const payloads = recorded('codex/codemode-subagent').filter((payload) => payload.hook_event_name === 'PreToolUse');
  for (const { agent_id, ...withoutId } of payloads) expect((await readEvent(withoutId)).subagent).toBe(agent_id);
  expect(payloads.filter((payload) => payload.agent_id)).toHaveLength(1);
});
