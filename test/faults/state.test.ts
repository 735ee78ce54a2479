import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { logError, readErrorLog } from '../../store/error-log.ts';
import { renamePatiently } from '../../store/private-file.ts';
import { contextOf, failure } from '../support/claude-payloads.ts';
import { bin, filesUnder, sandbox } from '../support/sandbox.ts';

const fails = () => failure('./check', 'error: no schema');
const input = () => JSON.stringify({ session_id: 'session-1', ...fails() });
const SILENT = { exitCode: 0, stdout: '', stderr: '' };
const isWindows = process.platform === 'win32';

async function used() {
  const box = sandbox();
  await box.hook(fails());
  await box.hook(fails());
  return box;
}

test.each([
  ['cut', (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ['emptied', () => ''],
  ['garbled', (bytes) => bytes.map((byte) => byte ^ 0xa5)],
  ['of another shape', () => '{"version":1,"data":[1]}'],
])('state that is %s, the key included, is set aside and work goes on', async (_, damage) => {
  const box = await used();
  for (const file of filesUnder(box.home)) writeFileSync(file, damage(readFileSync(file)));
  await box.hook(fails());
  expect(contextOf(await box.hook(fails()))).toContain('[unloop]');
  expect(filesUnder(box.home)).toContain(join(box.home, 'key.json.corrupt'));
  expect((await box.run(['status'])).exitCode).toBe(0);
});

test.each([
  ['cut', () => '{"vers'],
  ['given a value of the wrong type', (text) => text.replace('"callCount":2', '"callCount":"2"')],
])('a session that is %s is set aside under a key that is whole', async (_, damage) => {
  const box = await used();
  const file = filesUnder(box.home).find((name) => name.endsWith('session.json'));
  const damaged = damage(box.read(file));
  writeFileSync(file, damaged);
  await box.hook(fails());
  expect(box.read(`${file}.corrupt`)).toBe(damaged);
  expect((await box.json(['status'])).attempts).toBe(1);
});

test('state from a newer version is left untouched, and the fault is logged', async () => {
  const box = await used();
  const file = filesUnder(box.home).find((name) => name.endsWith('session.json'));
  const newer = '{"version":99,"data":{"shape":"unknown"}}';
  writeFileSync(file, newer);
  expect(await box.hook(fails())).toBeUndefined();
  expect(box.read(file)).toBe(newer);
  expect(readErrorLog(box.home)).toMatchObject([{ where: 'hook claude', kind: 'NewerFormatError' }]);
});

test.skipIf(isWindows)('a disk that takes no more bytes blocks no call and loses nothing', async () => {
  const box = await used();
  const limited = ['-c', 'trap "" XFSZ; ulimit -f 0; exec "$@"', 'sh', process.execPath, bin, 'hook', 'claude'];
  expect(await execa('sh', limited, { input: input(), env: box.env, extendEnv: false })).toMatchObject(SILENT);
  expect((await box.json(['status'])).attempts).toBe(2);
  expect(filesUnder(box.home).filter((name) => /\.(lock|tmp)$/.test(name))).toEqual([]);
});

test.skipIf(isWindows)('a read-only home blocks no call', async () => {
  const box = sandbox();
  cpSync(dirname(bin), join(box.root, 'runtime'), { recursive: true });
  chmodSync(box.root, 0o755);
  chmodSync(box.userHome, 0o555);
  // Root writes anywhere, so there the hook gives up its rights once Node has started.
  const asNobody = box.write('as-nobody.cjs', 'if (process.getuid() === 0) process.setuid(65534);');
  const args = ['--require', asNobody, join(box.root, 'runtime/unloop.cjs'), 'hook', 'claude'];
  expect(await execa(process.execPath, args, { input: input(), env: box.env, extendEnv: false })).toMatchObject(SILENT);
  expect(filesUnder(box.userHome)).toEqual([]);
});

test('a half-deleted runtime blocks no call', async () => {
  const box = sandbox();
  const runtime = join(box.root, 'runtime');
  cpSync(dirname(bin), runtime, { recursive: true });
  rmSync(join(runtime, 'hook.cjs'));
  const args = [join(runtime, 'unloop.cjs'), 'hook', 'claude'];
  expect(await execa(process.execPath, args, { input: input(), env: box.env, extendEnv: false })).toMatchObject(SILENT);
});

test('the error log is bounded and holds no message', () => {
  const { home } = sandbox();
  for (let count = 0; count < 3000; count++) logError(home, 'recall', new TypeError('canary'));
  const text = filesUnder(home)
    .map((file) => readFileSync(file, 'utf8'))
    .join('');
  expect(text.length).toBeLessThan(70_000);
  expect(text).not.toContain('canary');
  expect(readErrorLog(home).at(-1)).toMatchObject({ where: 'recall', kind: 'TypeError' });
});

test('a rename that Windows refuses for a moment is tried again', () => {
  const busyTwice = () => {
    let tries = 0;
    return () => {
      if (++tries <= 2) throw Object.assign(new Error('busy'), { code: 'EPERM' });
    };
  };
  expect(() => renamePatiently('a', 'b', 'win32', busyTwice())).not.toThrow();
  expect(() => renamePatiently('a', 'b', 'linux', busyTwice())).toThrow('busy');
});
