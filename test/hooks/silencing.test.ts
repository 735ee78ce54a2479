import { join } from 'node:path';
import { expect, test } from 'vitest';
import { edit, failure } from '../support/claude-payloads.ts';
import { inProcess } from '../support/in-process.ts';
import { sandbox } from '../support/sandbox.ts';

async function isReminded(box, changes = {}, between = []) {
  const fails = () => ({ ...failure('cd web && npm run e2e -- --ci', 'Error: no browser found'), ...changes });
  const session_id = crypto.randomUUID();
  let reply;
  for (const payload of [fails(), ...between, fails()]) reply = await inProcess(box)({ ...payload, session_id });
  return Boolean(reply);
}

test('an ignored command is found inside a compound line', async () => {
  const box = sandbox();
  box.configure({ ignore: { commands: ['npm run e2e*'] } });
  expect(await isReminded(box)).toBe(false);
  expect(await isReminded(box, { tool_input: { command: 'npm run unit' } })).toBe(true);
});

test('tools and paths are ignored by glob', async () => {
  const box = sandbox();
  box.configure({ ignore: { tools: ['mcp__{browser,db}__*'], paths: ['scratch/**'] } });
  expect(await isReminded(box, { tool_name: 'mcp__browser__click' })).toBe(false);
  expect(await isReminded(box, { tool_name: 'mcp__mail__send' })).toBe(true);
  expect(await isReminded(box, { cwd: join(box.project, 'scratch/try') })).toBe(false);
});

test('an edit of an ignored path is still a change, so the retry after it is not blind', async () => {
  const box = sandbox();
  box.configure({ ignore: { paths: ['generated/**'] } });
  expect(await isReminded(box, {}, [edit(join(box.project, 'generated/a.ts'), 'a', 'b')])).toBe(false);
});

test.each([
  ['--rule', 'blind-repeat'],
  ['--command', '*e2e*'],
])('mute %s silences it in one step, and --lift brings it back', async (flag, name) => {
  const box = sandbox();
  expect((await box.run(['mute', flag, name])).stdout).toContain(name);
  expect(await isReminded(box)).toBe(false);
  expect(await isReminded(box, { cwd: box.root })).toBe(true);
  await box.run(['mute', '--lift', flag, name]);
  expect(await isReminded(box)).toBe(true);
});

test('muting an unknown rule lists the real ones', async () => {
  const { exitCode, stderr } = await sandbox().run(['mute', '--rule', 'blind']);
  expect(exitCode).toBe(2);
  expect(stderr).toContain('blind-repeat');
});
