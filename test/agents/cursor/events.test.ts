import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readEvent } from '../../../agents/cursor/events.ts';
import { contextOf, failure } from '../../support/claude-payloads.ts';
import { eventOf, play } from '../../support/playing.ts';
import { sandbox } from '../../support/sandbox.ts';

// Written from Cursor's documentation, not recorded.
const common = { conversation_id: 'c', cursor_version: '2026.09.10', workspace_roots: ['/home/user/project'] };
const shell = (id) => ({ ...common, tool_name: 'Shell', tool_input: { command: 'make' }, tool_use_id: id });
const ended = (id, output) => ({ ...shell(id), hook_event_name: 'postToolUse', tool_output: JSON.stringify(output) });
const failed = (id, rest = {}) => ({
  ...shell(id),
  hook_event_name: 'postToolUseFailure',
  cwd: '',
  error_message: 'Error: no',
  failure_type: 'error',
  is_interrupt: false,
  ...rest,
});
const note = { additional_context: expect.stringMatching(/^\[unloop\] /) };

test('a failure is read from either event, and an interrupt or a denial is none', async () => {
  const { outcomes } = await play('cursor', [
    ended('1', { exitCode: 0, stdout: 'built' }),
    ended('2', { exitCode: 2, stdout: 'Error: no' }),
    failed('3'),
    failed('4', { is_interrupt: true }),
    failed('5', { failure_type: 'permission_denied' }),
  ]);
  expect(outcomes).toEqual(['shell ok', 'shell failed', 'shell failed', 'shell skipped', 'shell skipped']);
});

test.for(['cursor', 'claude'])("through the %s hook, a call counts once and the reply is Cursor's", async (hook) => {
  const { calls, replies } = await play(hook, [failed('1'), failed('1'), failed('2'), failed('2')]);
  expect(calls).toBe(2);
  expect(replies).toEqual([{}, {}, note, {}]);
});

test("Claude's PreToolUse hook gives Cursor valid JSON and no decision, even in block mode or when off", async () => {
  const payloads = [failed('1'), failed('2'), { ...shell('3'), hook_event_name: 'preToolUse' }];
  expect((await play('claude', payloads, { config: { mode: 'block' } })).replies[2]).toEqual({});
  expect((await play('claude', payloads, { env: { UNLOOP_DISABLE: '1' } })).replies[2]).toEqual({});
});

test("Claude Code started in Cursor's terminal is not taken for Cursor", async () => {
  const payloads = [1, 2].map(() => ({ session_id: 's', ...failure('make', 'Error: no') }));
  const { replies } = await play('claude', payloads, { env: { CURSOR_VERSION: '2', CURSOR_AGENT: '1' } });
  expect(contextOf(replies[1])).toMatch(/^\[unloop\] /);
});

test('with no working folder given, the workspace is the place, on Windows too', () => {
  expect(eventOf(readEvent, failed('1')).cwd).toBe('/home/user/project');
  expect(eventOf(readEvent, failed('1', { workspace_roots: ['/c:/work'] }), 'win32').cwd).toBe('c:/work');
});

test('prompts are registered for, heard, and let through', async () => {
  const box = sandbox();
  await box.run(['install', '--with-hooks', '--yes', '--agent', 'cursor'], { reject: true });
  expect(JSON.parse(box.read(join(box.userHome, '.cursor/hooks.json'))).hooks.beforeSubmitPrompt).toHaveLength(1);
  const payload = { ...common, hook_event_name: 'beforeSubmitPrompt', prompt: 'Always use pnpm.' };
  expect(eventOf(readEvent, payload)).toMatchObject({ type: 'prompt', text: 'Always use pnpm.', isFromUser: true });
  expect(await box.hook(payload, 'cursor')).toEqual({});
});
