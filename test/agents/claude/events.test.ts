import { expect, test } from 'vitest';
import { readEvent } from '../../../agents/claude/events.ts';
import { contextOf, failure } from '../../support/claude-payloads.ts';
import { attemptsOf, inProcess, sessionsOf } from '../../support/in-process.ts';
import { recorded } from '../../support/recorded.ts';
import { sandbox } from '../../support/sandbox.ts';

async function play(name) {
  const box = sandbox();
  for (const payload of recorded(`claude/${name}`)) await inProcess(box)(payload);
  return {
    calls: sessionsOf(box)[0].callCount,
    outcomes: attemptsOf(box).map(({ outcome }) => outcome),
    attempts: attemptsOf(box),
  };
}

test('a call seen by Pre, Post and Batch counts once', async () => {
  const { calls, outcomes } = await play('bash');
  expect(calls).toBe(14);
  expect(outcomes).toHaveLength(14);
  expect(outcomes.slice(0, 3)).toEqual(['ok', 'failed', 'failed']);
});

test('a search that finds nothing, a differing diff and a false test are no failures', async () => {
  expect((await play('bash')).outcomes.slice(5, 8)).not.toContain('failed');
});

test('rejected edits are seen although only the batch reports them', async () => {
  const edits = (await play('files')).attempts.filter(({ kind }) => kind === 'edit');
  expect(edits.map(({ outcome }) => outcome)).toEqual(['failed', 'failed', 'failed', 'ok', 'ok']);
});

test('a failing MCP tool is a failure', async () => {
  expect((await play('mcp')).outcomes).toEqual(['ok', 'failed', 'failed']);
});

test('refused calls and calls stopped with Esc are counted, and are no failures', async () => {
  expect(await play('denials')).toMatchObject({ calls: 5, outcomes: ['ok'] });
  expect(await play('interactive')).toMatchObject({ calls: 5, outcomes: ['ok', 'failed', 'failed'] });
});

test('a command in the background gets the outcome that is announced later', async () => {
  const { calls, outcomes } = await play('bash-timeout-background');
  expect([calls, outcomes.toSorted()]).toEqual([5, ['failed', 'ok', 'ok', 'ok', 'ok']]);
});

test('a command killed by its timeout is a failure', async () => {
  expect((await play('bash-timeout-nobg')).outcomes).toContain('failed');
});

test.each([
  { error: 'Exit code 130\n', is_interrupt: true },
  { error: 'no, move it to the bin' },
  { error: 'Permission to use Bash with command rm a has been denied.' },
  { error: "The user doesn't want to proceed with this tool use." },
])('an interrupt or refusal is never reminded of: $error', async (fields) => {
  const hook = inProcess(sandbox());
  for (let count = 0; count < 3; count++) expect(await hook({ ...failure('rm a', ''), ...fields })).toBeUndefined();
});

test('a command whose own output speaks of approval still failed', () => {
  const payload = { session_id: 's', ...failure('./deploy', 'release 4 needs approval') };
  expect(readEvent(payload).calls[0].result.status).toBe('failed');
});

test('a cd inside the call does not move the place of its attempt', async () => {
  const box = sandbox();
  const hook = inProcess(box);
  let reply;
  for (const reportedCwd of [`${box.project}/app`, box.project]) {
    const payload = failure('cd app && make all', 'make: *** No rule to make target');
    await hook({ ...payload, hook_event_name: 'PreToolUse' });
    reply = await hook({ ...payload, cwd: reportedCwd });
  }
  expect(contextOf(reply)).toContain('[unloop]');
});

test('a task notification is not a message from the user', () => {
  const prompts = recorded('claude/bash-timeout-background')
    .map(readEvent)
    .filter((event) => event?.type === 'prompt');
  expect(prompts[0].isFromUser).toBe(true);
  expect(prompts.at(-1).isFromUser).toBe(false);
});

test("a Workflow subagent's transcript is found in the folder of its run", () => {
  const box = sandbox();
  box.write('s/subagents/workflows/first/agent-other.jsonl', '');
  const file = box.write('s/subagents/workflows/second/agent-a1.jsonl', '');
  const stop = { hook_event_name: 'SubagentStop', session_id: 's', transcript_path: `${box.project}/s.jsonl` };
  expect(readEvent({ ...stop, agent_id: 'a1' }).transcript).toBe(file);
  expect(readEvent({ ...stop, agent_id: 'a2' }).transcript).toMatch(/subagents.agent-a2\.jsonl$/);
});
