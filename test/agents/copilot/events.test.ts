import { expect, test } from 'vitest';
import { readEvent } from '../../../agents/copilot/events.ts';
import { contextOf, failure, sessionStart } from '../../support/claude-payloads.ts';
import { BASIC_OUTCOMES, eventOf, play } from '../../support/playing.ts';
import { recorded } from '../../support/recorded.ts';
import { sandbox } from '../../support/sandbox.ts';

const both = recorded('copilot/both-forms');
const own = both.filter((payload) => !payload.hook_event_name);
const lookAlikes = both.filter((payload) => payload.hook_event_name);
const repeats = recorded('copilot/repeats');
const [failed] = repeats;
const insideCopilot = { env: { COPILOT_CLI: '1' } };
const withText = (textResultForLlm) => ({ ...failed, toolResult: { resultType: 'success', textResultForLlm } });
const resultOf = (text) => eventOf(readEvent, withText(text)).calls[0].result;

test("a failure is seen although it arrives as a success, with no event's name given", async () => {
  expect(await play('copilot', own)).toMatchObject({ calls: 7, outcomes: BASIC_OUTCOMES });
  expect(own.map((payload) => eventOf(readEvent, payload).type).filter((type) => !/before|after/.test(type))).toEqual([
    'start',
    'prompt',
    'stop',
    'end',
  ]);
});

test("the payloads sent to a project's Claude hooks are read as Copilot's", async () => {
  expect(await play('claude', lookAlikes, insideCopilot)).toMatchObject({ calls: 7, outcomes: BASIC_OUTCOMES });
});

test.for([
  ['its own first', both],
  ["Claude's first", both.toSorted((a, b) => new Date(a.timestamp) - new Date(b.timestamp) || (a.session_id ? -1 : 1))],
])('with both registrations, %s, each call counts once', async ([, payloads]) => {
  expect(await play('copilot', payloads, insideCopilot)).toMatchObject({ calls: 7, outcomes: BASIC_OUTCOMES });
});

test('real repeats count each time, whichever way round the two streams come', async () => {
  const { calls, replies } = await play('copilot', repeats);
  expect(calls).toBe(12);
  expect(replies.flatMap((reply, index) => (reply ? [index + 1] : []))).toEqual([2, 4, 8]);
});

test('two like calls begun in one millisecond are still two', async () => {
  const { toolResult: _result, ...begun } = failed;
  expect((await play('copilot', [begun, begun, repeats[0], repeats[1]])).calls).toBe(2);
});

test("the reply is flat, also through Claude's hook", async () => {
  const lookAlike = lookAlikes.find((payload) => payload.tool_result?.text_result_for_llm.includes('exit code 127'));
  const { replies } = await play('claude', [lookAlike, { ...lookAlike, timestamp: '2026-12-25T05:20:30.000Z' }]);
  expect(replies[1]).toEqual({ additionalContext: expect.stringMatching(/^\[unloop\] /) });
});

test('block mode denies in flat fields, and two registrations use up one refusal', async () => {
  const { toolResult: _result, ...retry } = { ...failed, timestamp: failed.timestamp + 60_000 };
  const payloads = [repeats[0], repeats[0], { ...failed, timestamp: failed.timestamp + 1 }, retry, retry];
  const { replies } = await play('copilot', payloads, { config: { mode: 'block' } });
  expect(replies.slice(3)).toEqual([
    { permissionDecision: 'deny', permissionDecisionReason: expect.stringMatching(/^\[unloop\] /) },
    undefined,
  ]);
});

test("Claude Code started from Copilot's shell is not taken for Copilot", async () => {
  const place = { session_id: 's', cwd: '/home/user/project', timestamp: '2026-12-25T05:20:00.000Z' };
  const payloads = [
    { ...sessionStart(), transcript_path: '/home/user/s.jsonl' },
    failure('make', 'Error: no'),
    failure('make', 'Error: no'),
  ];
  const { replies } = await play(
    'claude',
    payloads.map((payload) => ({ ...place, ...payload })),
    insideCopilot,
  );
  expect(contextOf(replies[2])).toMatch(/^\[unloop\] /);
});

test("nor is Gemini, whose payloads also have a time and no call's id", async () => {
  expect(await play('gemini', recorded('gemini/basic'), insideCopilot)).toMatchObject({ outcomes: BASIC_OUTCOMES });
});

test.for([
  ['\n<shellId: 3 completed with exit code 4>', { status: 'failed', exitCode: 4, output: '' }],
  ['<exited with exit code 1>\n<shellId: 0 completed with exit code 0>', { status: 'ok' }],
  ['<command started in background with shellId: 4>', { status: 'skipped' }],
  ['up\n<command with shellId: 4 is still running after 30 seconds.>', { status: 'skipped' }],
  ['Something new', { status: 'unknown' }],
])('a shell result of %j', ([text, expected]) => {
  expect(resultOf(text)).toMatchObject(expected);
});

test('the failure of a slow command is seen when its output is fetched', () => {
  const payload = { ...failed, toolName: 'read_bash', toolArgs: { shellId: '0' } };
  expect(eventOf(readEvent, payload)).toMatchObject({
    calls: [{ result: { status: 'skipped' } }],
    jobEnds: [{ job: '0', exitCode: 1 }],
  });
});

test('a long output is read from the file that Copilot saved it in, and from no other', () => {
  const { write } = sandbox();
  const outputIn = (name) => {
    const head = `Output too large to read at once (30.1 KB). Saved to: ${write(name, 'Error: at the end')}`;
    return resultOf(`${head}\n\nPreview (first 500 chars):\nbuilding\n<shellId: 0 completed with exit code 2>`).output;
  };
  expect(outputIn('1798180162762-copilot-tool-output-19091-91f6d7f5.txt')).toBe('Error: at the end');
  expect(outputIn('notes.txt')).toMatch(/building$/);
});

test("a subagent's calls belong to its parent's session, and its task is not the user's words", () => {
  const child = { sessionId: 'child', agentId: 'child', parentAgentId: 'root', timestamp: 1, prompt: 'Never guess.' };
  expect(eventOf(readEvent, child)).toMatchObject({ session: 'root', subagent: 'child', isFromUser: false });
});

test('arguments sent as JSON text, and a patch sent bare, are both read', () => {
  const callOf = (toolName, toolArgs) => eventOf(readEvent, { sessionId: 's', toolName, toolArgs }).call;
  expect(callOf('powershell', '{"command":"dir"}')).toMatchObject({ kind: 'shell', command: 'dir' });
  expect(callOf('apply_patch', '*** Begin Patch\n*** Update File: a\n-x\n+y\n*** End Patch').edits).toEqual([
    { path: 'a', before: 'x\n', after: 'y\n' },
  ]);
});
