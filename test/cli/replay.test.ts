import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contextOf, failure } from '../support/claude-payloads.ts';
import { sandbox } from '../support/sandbox.ts';

const failureAt = (timestamp) =>
  JSON.stringify({ session_id: 's', timestamp, ...failure('./check', 'error: no schema') });

async function replay(box, text) {
  const { stdout, stderr } = await box.run([
    'replay',
    '--agent',
    'claude',
    '--json',
    box.write('payloads.jsonl', text),
  ]);
  return { replies: stdout.split('\n').map((line) => JSON.parse(line)), stderr };
}

test('one line comes out for each that goes in, and nothing is kept', async () => {
  const box = sandbox();
  const lines = [`\uFEFF${failureAt('2026-06-01T09:00:00Z')}`, '', '{"cut', failureAt('2026-06-01T09:00:10Z')];
  const { replies, stderr } = await replay(box, `${lines.join('\r\n')}\r\n`);
  expect(replies.slice(0, 3)).toEqual([null, null, null]);
  expect(contextOf(replies[3])).toContain('[unloop]');
  expect(replies).toHaveLength(4);
  expect(stderr).toContain('line 3');
  expect(existsSync(box.home)).toBe(false);
});

test("a payload's timestamp is the clock", async () => {
  const { replies } = await replay(
    sandbox(),
    `${failureAt('2026-06-01T09:00:00Z')}\n${failureAt('2026-06-01T15:00:00Z')}`,
  );
  expect(replies).toEqual([null, null]);
});

test('a missing file is a failure, and an unknown agent wrong usage', async () => {
  const { run } = sandbox();
  expect(await run(['replay', '--agent', 'claude', 'nope.jsonl'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('does not exist'),
  });
  expect((await run(['replay', '--agent', 'emacs', 'nope.jsonl'])).exitCode).toBe(2);
});

test("another agent's payloads get a hint", async () => {
  const input = failureAt('2026-06-01T09:00:00Z');
  const stderrFor = async (agent) => (await sandbox().run(['replay', '--agent', agent, '-'], { input })).stderr;
  expect([await stderrFor('claude'), await stderrFor('gemini')]).toEqual([
    '',
    expect.stringContaining('check --agent'),
  ]);
});
