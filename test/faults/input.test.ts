import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AGENTS } from '../../agents/list.ts';
import { MAX_PAYLOAD_BYTES } from '../../hooks/payload.ts';
import { readErrorLog } from '../../store/error-log.ts';
import { contextOf, failure } from '../support/claude-payloads.ts';
import { inProcess } from '../support/in-process.ts';
import { recorded } from '../support/recorded.ts';
import { bin, sandbox } from '../support/sandbox.ts';
import { startService } from '../support/service.ts';

const payload = (fields = {}) =>
  JSON.stringify({ session_id: 's', ...failure('./check', 'error: no schema'), ...fields });
const nested = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;
const SILENT = { exitCode: 0, stdout: '', stderr: '' };

async function besideService() {
  const box = sandbox();
  await startService(box);
  return box;
}

describe.for([
  ['alone', sandbox],
  ['beside a service', besideService],
])('%s', ([, start]) => {
  test.each([
    ['empty', ''],
    ['garbled', '{"session_id": '],
    ['not an object', '[1]'],
    ['deeply nested', payload({ tool_name: 'mcp__a__b', tool_input: 'NESTED' }).replace('"NESTED"', nested)],
    ['invalid UTF-8', Buffer.concat([Buffer.from(payload().slice(0, -2)), Buffer.from([0xc3, 0x28, 0xff])])],
    ['in a 5 MB folder', payload({ cwd: '/a'.repeat(2_500_000) })],
    ['over the size limit', payload({ error: 'x'.repeat(MAX_PAYLOAD_BYTES) })],
  ])('input that is %s: exit 0 and no output', async (_, input) => {
    expect(await (await start()).run(['hook', 'claude'], { input })).toMatchObject(SILENT);
  });

  test.each(AGENTS)('$id: an object that is no payload gets an empty reply', async ({ id, emptyReply }) => {
    const stdout = JSON.stringify(emptyReply) ?? '';
    expect(await (await start()).run(['hook', id], { input: '{"a":1}' })).toMatchObject({ ...SILENT, stdout });
  });

  test('an unknown agent is reported, but still exits 0', async () => {
    const result = await (await start()).run(['hook', 'emacs'], { input: payload() });
    expect(result).toMatchObject({ exitCode: 0, stdout: '', stderr: expect.stringContaining('claude') });
  });

  test.each([
    ['nothing', '', 0],
    ['half a payload', '{"session_id":', 0],
    ['a whole payload', payload(), 1],
  ])('a stdin that never closes, after %s, does not hold the hook', async (_, text, attempts) => {
    const box = await start();
    const hook = box.run(['hook', 'claude'], { stdin: 'pipe' });
    hook.stdin.write(text);
    expect(await hook).toMatchObject(SILENT);
    expect((await box.json(['status'])).attempts).toBe(attempts);
  });

  test('a payload that comes in pieces, cut inside a character, is read whole', async () => {
    const box = await start();
    const fails = () => Buffer.from(payload({ error: 'Exit code 1\nerror: no café' }));
    await box.run(['hook', 'claude'], { input: fails() });
    const bytes = fails();
    const cut = bytes.indexOf('é') + 1;
    const hook = box.run(['hook', 'claude'], { stdin: 'pipe' });
    hook.stdin.write(bytes.subarray(0, cut));
    await sleep(500);
    hook.stdin.end(bytes.subarray(cut));
    expect((await hook).stdout).toContain('[unloop]');
  });

  test("the user's Node options for deprecations change nothing", async () => {
    const box = await start();
    const env = { ...box.env, NODE_OPTIONS: '--pending-deprecation --throw-deprecation' };
    const run = () => spawnSync(process.execPath, [bin, 'hook', 'claude'], { input: payload(), env, encoding: 'utf8' });
    expect([run(), run()]).toMatchObject([{ stderr: '' }, { stderr: '', stdout: expect.stringContaining('[unloop]') }]);
  });

  test('ids that look like paths stay inside the home', async () => {
    const box = await start();
    const ids = { session_id: '../../../escaped', agent_id: '/etc/x\0y', tool_use_id: '..\\..' };
    await box.hook({ ...failure('./check', 'error: no schema'), ...ids });
    expect(readdirSync(box.root).sort()).toEqual(['home', 'project']);
    expect(readdirSync(box.userHome)).toEqual(['.unloop']);
    expect((await box.json(['status'])).attempts).toBe(1);
  });

  test('a 5 MB line of command and of output is still recognised as a repeat', async () => {
    const box = await start();
    const huge = () => failure(`./check ${'a'.repeat(5_000_000)}`, `error: ${'a '.repeat(2_500_000)}`);
    await box.hook(huge());
    expect(contextOf(await box.hook(huge()))).toContain('[unloop]');
  });
});

test.each([
  ['claude', ['claude/files', 'claude/bash', 'claude/mcp']],
  ['codex', ['codex/sample', 'codex/direct-patch']],
])('%s: a payload with any field replaced by anything is read or refused by its schema', async (agent, names) => {
  const box = sandbox();
  const hook = inProcess(box, agent);
  const mutation = fc
    .constantFrom(...names.flatMap(recorded))
    .chain((real) => fc.tuple(fc.constant(real), fc.constantFrom(...Object.keys(real)), fc.jsonValue()));
  await fc.assert(
    fc.asyncProperty(mutation, async ([real, key, value]) => {
      await hook({ ...real, tool_use_id: crypto.randomUUID(), [key]: value });
    }),
    { seed: 7, numRuns: 400 },
  );
  expect(existsSync(box.home)).toBe(true);
  expect(new Set(readErrorLog(box.home).map(({ kind }) => kind))).toEqual(new Set(['$ZodError']));
});

test('an oversized payload is read to its end, so that its writer sees no broken pipe', () => {
  const input = payload({ error: 'x'.repeat(2 * MAX_PAYLOAD_BYTES) });
  const { error, status } = spawnSync(process.execPath, [bin, 'hook', 'claude'], { input, env: sandbox().env });
  expect([error, status]).toEqual([undefined, 0]);
});
