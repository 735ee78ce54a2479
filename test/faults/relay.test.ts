import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { readErrorLog } from '../../store/error-log.ts';
import { contextOf, failure } from '../support/claude-payloads.ts';
import { saveLesson } from '../support/lessons.ts';
import { bin, sandbox } from '../support/sandbox.ts';
import { startService } from '../support/service.ts';

const failing = () => failure('./check', 'error: no schema');
const attempts = async (box) => (await box.json(['status'])).attempts;
const folderOf = (box) => join(box.home, 'services');
const socketsOf = (box) => readdirSync(folderOf(box));

/** A copy of the build whose hook cannot work alone, so that whatever is recorded has gone through a service. */
function relayOnly(box) {
  const program = join(box.root, 'runtime', 'unloop.cjs');
  cpSync(dirname(bin), dirname(program), { recursive: true });
  rmSync(join(dirname(program), 'hook.cjs'));
  return {
    program,
    async hook(payload, { cwd = box.project, env = {}, args = ['claude'] } = {}) {
      const input = JSON.stringify({ session_id: 'session-1', ...payload });
      const options = { input, cwd, env: { ...box.env, ...env }, extendEnv: false };
      const { stdout } = await execa(process.execPath, [program, 'hook', ...args], options);
      return stdout ? JSON.parse(stdout) : undefined;
    },
  };
}

test('a service answers a hook, on a socket that only its user can open and that goes with it', async () => {
  const box = sandbox();
  const { program, hook } = relayOnly(box);
  const { child, exited } = await startService(box, { program });
  await hook(failing());
  expect(contextOf(await hook(failing()))).toMatch(/^\[unloop\] /);
  const paths = [folderOf(box), ...socketsOf(box).map((name) => join(folderOf(box), name))];
  expect(paths.map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  child.stdin.end();
  await exited;
  expect(socketsOf(box)).toEqual([]);
});

describe("an event is handled with the hook's own", () => {
  test('folder, and the lessons of that project', async () => {
    const box = sandbox();
    await saveLesson(box, { when: '{ errors: [no schema] }' });
    const { program, hook } = relayOnly(box);
    await startService(box, { program, cwd: box.userHome });
    expect(contextOf(await hook(failing()))).toContain('BABEL_ENV');
  });

  test('UNLOOP_DISABLE', async () => {
    const box = sandbox();
    const { program, hook } = relayOnly(box);
    await startService(box, { program });
    await hook(failing(), { env: { UNLOOP_DISABLE: '1' } });
    await hook(failing());
    expect(await attempts(box)).toBe(1);
  });

  test('name for the event', async () => {
    const box = sandbox();
    const { program, hook } = relayOnly(box);
    await startService(box, { program });
    const payload = { sessionId: 's', toolName: 'bash', toolArgs: { command: 'make' } };
    await hook(payload, { args: ['copilot', 'preToolUse'] });
    expect(await attempts(box)).toBe(1);
  });
});

describe('a hook does not use a service', () => {
  const rename = (box, change) => {
    const [name] = socketsOf(box);
    renameSync(join(folderOf(box), name), join(folderOf(box), change(name)));
  };

  test.for([
    ['of another runtime', { program: bin }],
    ['of another home', { env: { UNLOOP_HOME: 'elsewhere' } }],
    ['that is disabled', { env: { UNLOOP_DISABLE: '1' } }],
    ['of another host', {}, (box) => rename(box, (name) => `other${name}`)],
    ['of a build that has been replaced', {}, (_, program) => utimesSync(program, 1, 1)],
    ['in a folder that others can enter', {}, (box) => chmodSync(folderOf(box), 0o755)],
  ])('%s', async ([, options, change]) => {
    const box = sandbox();
    const { program, hook } = relayOnly(box);
    await startService(box, { program, ...options });
    change?.(box, program);
    await hook(failing());
    expect(await attempts(box)).toBe(0);
    expect(existsSync(join(box.project, 'elsewhere', 'sessions'))).toBe(false);
  });
});

test("a killed service's socket is removed, and the next service is used", async () => {
  const box = sandbox();
  const { program, hook } = relayOnly(box);
  const services = [await startService(box, { program }), await startService(box, { program })];
  const first = services.find(({ child }) => socketsOf(box)[0].endsWith(`-${child.pid}`));
  first.child.kill('SIGKILL');
  await first.exited;
  await hook(failing());
  expect([await attempts(box), socketsOf(box).length]).toEqual([1, 1]);
});

test('a suspended service is waited for once, does not count the call when it wakes, and is then used again', async () => {
  const box = sandbox();
  const service = await startService(box);
  const names = socketsOf(box);
  // With no id, only the relay can keep this call from counting twice.
  const idless = () => ({ ...failing(), tool_use_id: undefined });
  service.child.kill('SIGSTOP');
  await box.hook(idless());
  expect(socketsOf(box)).toEqual([`${names[0]}.x`]);
  expect(contextOf(await box.hook(idless()))).toMatch(/^\[unloop\] /);
  service.child.kill('SIGCONT');
  await vi.waitFor(() => expect(socketsOf(box)).toEqual(names), 30_000);
  await service.request('ping');
  expect(await attempts(box)).toBe(2);
});

test.for(['SIGKILL', 'SIGSTOP'])('%s in the middle of an event: the call counts once', async (signal) => {
  const box = sandbox();
  // The service sends itself the signal once it has recorded the call, before it can reply.
  const prelude = box.write(
    'prelude.cjs',
    `const fs = require('node:fs');
    const { rmSync, unlinkSync } = fs;
    let isSent = false;
    const after = (remove) => (path, ...rest) => {
      remove(path, ...rest);
      if (isSent || !path.endsWith('session.json.lock')) return;
      isSent = true;
      fs.writeFileSync('signalled', '');
      process.kill(process.pid, '${signal}');
    };
    Object.assign(fs, { rmSync: after(rmSync), unlinkSync: after(unlinkSync) });`,
  );
  const { child, exited } = await startService(box, { env: { NODE_OPTIONS: `--require ${JSON.stringify(prelude)}` } });
  await box.hook(failing());
  child.kill('SIGCONT');
  child.stdin.end();
  await exited;
  expect(existsSync(join(box.project, 'signalled'))).toBe(true);
  expect(await attempts(box)).toBe(1);
});

test('services killed at random moments under parallel hooks lose no call, and count none twice', async () => {
  const box = sandbox();
  box.configure({ window: { maxCalls: 100 } });
  for (let round = 0; round < 8; round++) {
    const { child } = await startService(box);
    const hooks = Array.from({ length: 4 }, () => box.hook(failing()));
    await Promise.race(hooks);
    await sleep(round);
    child.kill('SIGKILL');
    await Promise.all(hooks);
  }
  expect(await attempts(box)).toBe(32);
});

test('with a home too long for a socket, the service works and hooks work alone', async () => {
  const box = sandbox();
  const parent = join(box.root, 'a'.repeat(120));
  mkdirSync(parent);
  box.env.UNLOOP_HOME = join(parent, 'state');
  const service = await startService(box);
  await service.hook(failing());
  expect(contextOf(await box.hook(failing()))).toMatch(/^\[unloop\] /);
  expect(readdirSync(box.root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isSocket())).toEqual(
    [],
  );
  expect(readErrorLog(box.env.UNLOOP_HOME)).toEqual([]);
});
