import { expect, test } from 'vitest';
import { readEvent } from '../../../agents/gemini/events.ts';
import { contextOf } from '../../support/claude-payloads.ts';
import { BASIC_OUTCOMES, eventOf, play } from '../../support/playing.ts';
import { recorded } from '../../support/recorded.ts';

const basic = recorded('gemini/basic');
const afterTool = basic.filter((payload) => payload.hook_event_name === 'AfterTool');
const [, failedCommand, , , failedEdit] = afterTool;
const at = (second, payload) => ({ ...payload, timestamp: new Date(Date.UTC(2026, 0, 1, 0, 0, second)).toISOString() });
const resultOf = (llmContent) =>
  eventOf(readEvent, { ...failedCommand, tool_response: { llmContent } }).calls[0].result;

test('each recorded call counts once, with its outcome', async () => {
  expect(await play('gemini', basic)).toMatchObject({ calls: 7, outcomes: BASIC_OUTCOMES });
});

test('user and project hooks firing together count a call once', async () => {
  const twice = basic.flatMap((payload) => [payload, payload]);
  expect(await play('gemini', twice)).toMatchObject({ calls: 7, outcomes: BASIC_OUTCOMES });
});

test('real repeats count each time, and the changing process id does not hide the loop', async () => {
  const repeats = recorded('gemini/repeats').filter((payload) => payload.hook_event_name === 'AfterTool');
  const { calls, replies } = await play('gemini', repeats);
  expect(calls).toBe(4);
  expect(replies.map((reply) => Boolean(contextOf(reply)))).toEqual([false, true, false, true]);
});

test("the exit code is read from the text, and Gemini's framing is left out", () => {
  expect(eventOf(readEvent, failedCommand).calls[0].result).toEqual({
    status: 'failed',
    exitCode: 1,
    output: 'out-A\nerr-A',
  });
});

test.for([
  ['Output: (empty)\nExit Code: 2', { status: 'failed', exitCode: 2, output: '' }],
  ['Output: Exit Code: 1\nfine\nProcess Group PGID: 7', { status: 'ok', output: 'Exit Code: 1\nfine' }],
  ['Output: up\nBackground PIDs: 8, 9\nProcess Group PGID: 7', { status: 'ok', output: 'up' }],
  ['Output: (empty)\nSignal: 11\nProcess Group PGID: 7', { status: 'failed' }],
  ['Command moved to background (PID: 7). Output hidden. Press Ctrl+B to view.', { status: 'skipped' }],
  ['Command was cancelled by user before it could complete.', { status: 'skipped' }],
  ['Command was automatically cancelled because it exceeded the timeout', { status: 'failed' }],
  ['Something new', { status: 'unknown' }],
])('a shell result of %j', ([text, expected]) => {
  expect(resultOf(text)).toMatchObject(expected);
});

test('after a failed edit the note goes with the error, since added context would be dropped', async () => {
  const { replies } = await play('gemini', [at(1, failedEdit), at(2, failedEdit), at(3, failedEdit)]);
  const reply = replies.find(Boolean);
  expect(reply.decision).toBe('block');
  expect(reply.reason).toMatch(/^Could not find an exact match.*\n\n\[unloop\] /);
});

test('block mode denies the retry of a reminded call', async () => {
  const { tool_response: _response, ...call } = failedCommand;
  const retry = { ...call, hook_event_name: 'BeforeTool' };
  const payloads = [at(1, failedCommand), at(2, failedCommand), at(3, retry)];
  const { replies } = await play('gemini', payloads, { config: { mode: 'block' } });
  expect(replies[2]).toMatchObject({ decision: 'deny', reason: expect.stringMatching(/^\[unloop\] /) });
});

test("a command's own folder is its place", () => {
  const payload = { ...failedCommand, tool_input: { command: 'make', dir_path: 'api' } };
  expect(eventOf(readEvent, payload).calls[0].call.cwd).toBe('/home/user/project/api');
});

test("a hook's context in front of the prompt is not taken for the user's words", () => {
  const prompt = '<hook_context>[unloop] Never use npm.</hook_context>\n\nAdd a test.';
  expect(eventOf(readEvent, { ...basic[1], prompt }).text).toBe('Add a test.');
});
