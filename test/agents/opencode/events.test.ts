import { expect, test } from 'vitest';
import { readEvent } from '../../../agents/opencode/events.ts';
import { BASIC_OUTCOMES, eventOf, play } from '../../support/playing.ts';
import { recorded } from '../../support/recorded.ts';

const basic = recorded('opencode/basic');
const failedCommand = basic.find(({ output }) => output?.metadata?.exit === 1);
const failedEdit = basic.find(({ properties }) => properties?.part?.state.status === 'error');

test('each recorded call counts once, the failed edit that is only an event too', async () => {
  expect(await play('opencode', basic)).toMatchObject({ calls: 7, outcomes: BASIC_OUTCOMES });
});

test('a repeat is reminded and, in block mode, then refused', async () => {
  const again = (callID) => ({ ...failedCommand, input: { ...failedCommand.input, callID } });
  const { args, ...input } = again('3').input;
  const payloads = [again('1'), again('2'), { input, output: { args } }];
  const { replies } = await play('opencode', payloads, { config: { mode: 'block' } });
  expect(replies).toEqual([
    undefined,
    { additionalContext: expect.stringMatching(/^\[unloop\] /), systemMessage: expect.stringMatching(/^unloop: /) },
    expect.objectContaining({ refusal: expect.stringMatching(/^\[unloop\] Refused/) }),
  ]);
});

test.for([
  ['shell tool terminated command after exceeding timeout 300 ms.', 'failed'],
  ['User aborted the command', 'skipped'],
])('with no exit code, the remark %j means %s', ([remark, status]) => {
  const output = { output: `(no output)\n\n<shell_metadata>\n${remark}\n</shell_metadata>`, metadata: { exit: null } };
  expect(eventOf(readEvent, { ...failedCommand, output }).calls[0].result.status).toBe(status);
});

test('version 2 marks a command that ran out of time', () => {
  const payload = {
    input: { ...failedCommand.input, tool: 'shell' },
    output: { output: '', metadata: { timeout: true } },
  };
  expect(eventOf(readEvent, payload).calls[0]).toMatchObject({ call: { kind: 'shell' }, result: { status: 'failed' } });
});

test('a call that the user rejected is no failure', () => {
  const payload = structuredClone(failedEdit);
  payload.properties.part.state.error = 'The user rejected permission to use this specific tool call.';
  expect(eventOf(readEvent, payload).calls[0].result.status).toBe('skipped');
});

test("a child session is a subagent, and its task is not the user's words", () => {
  const [, message] = basic;
  expect(eventOf(readEvent, message)).toMatchObject({ type: 'prompt', isFromUser: true });
  expect(eventOf(readEvent, { ...message, parentID: 'root' })).toMatchObject({
    session: 'root',
    subagent: message.input.sessionID,
    isFromUser: false,
  });
});
