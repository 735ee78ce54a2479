import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { MAX_PAYLOAD_BYTES } from '../../hooks/payload.ts';
import { listSessionFolders } from '../../store/sessions.ts';
import { contextOf, failure, success } from '../support/claude-payloads.ts';
import { sessionsOf } from '../support/in-process.ts';
import { bin, sandbox } from '../support/sandbox.ts';
import { startService } from '../support/service.ts';

const fails = () => failure('./check', 'error: column owner_id is missing');

test('it answers discovery as both agents accept, and does not list its hook tool', async () => {
  const service = await startService(sandbox());
  expect(service.discovery.error.code).toBe(-32601);
  const { tools } = (await service.request('tools/list', {})).result;
  expect(tools.map(({ name }) => name)).not.toContain('hook');
});

test('both transports share one window, so a restart loses nothing', async () => {
  const box = sandbox();
  await box.hook(fails());
  expect(contextOf(await (await startService(box)).hook(fails()))).toContain('[unloop]');
});

test.for(['SIGTERM', 'SIGHUP'])('a plain success is answered first, and recorded even after %s', async (signal) => {
  const box = sandbox();
  const service = await startService(box);
  await service.hook(fails());
  const lock = box.write(join(listSessionFolders(box.home)[0], 'session.json.lock'), String(process.pid));

  expect(await service.hook(success('ls'))).toBeUndefined();
  expect(sessionsOf(box)[0].callCount).toBe(1);
  service.child.kill(signal);
  rmSync(lock);
  await service.exited;
  expect(sessionsOf(box)[0].callCount).toBe(2);
});

test('a failure hidden behind a pipe is not taken for a plain success', async () => {
  const service = await startService(sandbox());
  const piped = () => success('npm test | tail', ' FAIL  a.test.ts > adds\n Tests  1 failed (1)');
  await service.hook(piped());
  expect(contextOf(await service.hook(piped()))).toContain('[unloop]');
});

test('it outlives any bad request', async () => {
  const service = await startService(sandbox());
  await service.hook(fails());
  for (const line of ['', 'not json', '[]', 'null', '{"id":{}}', '['.repeat(200_000), Buffer.from([0xff, 0xfe, 0])]) {
    service.child.stdin.write(line);
    service.child.stdin.write('\n');
  }
  expect((await service.request(7, {})).error).toBeDefined();
  expect((await service.request('tools/call', { name: 7 })).error).toBeDefined();
  expect((await service.call('no-such-tool', {})).isError).toBe(true);
  expect((await service.call('hook', {})).isError).toBe(true);
  expect(await service.hook({ hook_event_name: 'PostToolUse', tool_input: '{' })).toBeUndefined();
  expect(await service.hook(failure('./big', 'x'.repeat(MAX_PAYLOAD_BYTES)))).toBeUndefined();
  expect(contextOf(await service.hook(fails()))).toContain('[unloop]');
});

test('it exits when its agent closes the pipe', async () => {
  const service = await startService(sandbox());
  await service.hook(fails());
  service.child.stdin.end();
  expect(await service.exited).toEqual([0, null]);
});

test("started in a plugin's folder, its tools wait for a hook to name the project", async () => {
  const box = sandbox();
  const service = await startService({ ...box, project: dirname(bin) });
  expect((await service.call('search_lessons', { query: 'git' })).isError).toBe(true);
  await service.hook({ ...fails(), cwd: box.project });
  expect((await service.call('search_lessons', { query: 'git' })).isError).toBeUndefined();
});
