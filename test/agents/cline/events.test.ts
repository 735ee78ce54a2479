import { expect, test } from 'vitest';
import { readEvent } from '../../../agents/cline/events.ts';
import { BASIC_OUTCOMES, eventOf, play } from '../../support/playing.ts';
import { recorded } from '../../support/recorded.ts';

const basic = recorded('cline/basic');
const [, failedCommand] = basic.filter(({ hookName }) => hookName === 'tool_result');
const withOutput = (id, toolName, output, input = {}) => ({
  ...failedCommand,
  tool_result: { id, input },
  postToolUse: { toolName, result: JSON.stringify(output), success: true },
});
const again = (id) => ({ ...failedCommand, tool_result: { ...failedCommand.tool_result, id } });

test('each recorded call counts once, and failures are seen although all are reported as successes', async () => {
  const twice = basic.flatMap((payload) => [payload, payload]);
  expect(await play('cline', twice)).toMatchObject({ calls: 8, outcomes: [...BASIC_OUTCOMES, 'other ok'] });
});

test('each command of a list has its own outcome', () => {
  const { calls } = eventOf(
    readEvent,
    withOutput('1', 'run_commands', [
      { query: 'true', result: '', success: true },
      JSON.parse(failedCommand.postToolUse.result)[0],
      { query: 'sleep 99', result: '', error: 'Command failed: Command was aborted', success: false },
    ]),
  );
  expect(calls.map(({ call, result }) => [call.command, result])).toEqual([
    ['true', { status: 'ok', output: '' }],
    ['echo out-A; echo err-A >&2; false', { status: 'failed', exitCode: 1, output: 'out-A\nerr-A\n' }],
    ['sleep 99', expect.objectContaining({ status: 'skipped' })],
  ]);
});

test('a run is never cancelled, not even in block mode', async () => {
  const retry = { ...failedCommand, hookName: 'tool_call', tool_result: undefined, postToolUse: undefined };
  const payloads = ['1', '2', '3', '4'].flatMap((id) => [retry, again(id)]);
  const { replies } = await play('cline', payloads, { config: { mode: 'block' } });
  const note = { contextModification: expect.stringMatching(/^\[unloop\] /) };
  expect(replies.filter(Boolean)).toEqual([note, note]);
});

test("the editor extension's payload, which has no record of the call, is enough", async () => {
  const at = (timestamp) => ({ ...failedCommand, hookName: 'PostToolUse', tool_result: undefined, timestamp });
  const { calls, replies } = await play('cline', [at('1798176311021'), at('1798176311021'), at('1798176315000')]);
  expect(calls).toBe(2);
  expect(replies[2].contextModification).toMatch(/^\[unloop\] /);
});

test("an MCP tool's error is a failure", () => {
  const output = { content: [{ type: 'text', text: 'Error: no table' }], isError: true };
  expect(eventOf(readEvent, withOutput('1', 'db__query', output)).calls).toMatchObject([
    { call: { kind: 'mcp' }, result: { status: 'failed', output: 'Error: no table' } },
  ]);
});

test('a call that the user did not approve is no failure', () => {
  const payload = withOutput('1', 'run_commands', { error: 'Denied -- NOT a tool or system failure.' });
  payload.postToolUse.success = false;
  expect(eventOf(readEvent, payload).calls[0].result.status).toBe('skipped');
});

test('inserting a line is not taken for rewriting the file', () => {
  const payload = withOutput('1', 'editor', { success: true }, { path: 'a', new_text: 'x', insert_line: 3 });
  expect(eventOf(readEvent, payload).calls[0].call.edits).toEqual([{ path: 'a', before: '', after: 'x' }]);
});

test("Cline's own prompt to go on is not the user's", () => {
  expect(eventOf(readEvent, basic[0])).toMatchObject({ type: 'prompt', isFromUser: false });
});
