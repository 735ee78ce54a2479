import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withLock } from '../../store/lock.ts';
import { sandbox } from '../support/sandbox.ts';

/** Plays Windows, which refuses each call on a lock for as long as `isRefused` says so. */
function playWindows(isRefused) {
  const { platform } = process;
  Object.defineProperty(process, 'platform', { value: 'win32' });
  for (const call of ['openSync', 'readFileSync', 'statSync', 'rmSync']) {
    const real = fs[call];
    vi.spyOn(fs, call).mockImplementation((path, ...rest) => {
      if (String(path).endsWith('.lock') && isRefused(call)) throw Object.assign(new Error('EPERM'), { code: 'EPERM' });
      return real(path, ...rest);
    });
  }
  syncBuiltinESMExports();
  onTestFinished(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
    Object.defineProperty(process, 'platform', { value: platform });
  });
}

test('a lock that is being deleted is waited for', () => {
  const box = sandbox();
  const lock = box.write('state.json.lock', '7@win32/desk');
  let refusals = 25;
  playWindows(() => {
    if (--refusals === 0) fs.unlinkSync(lock);
    return refusals > 0;
  });
  expect(withLock(join(box.project, 'state.json'), () => refusals)).toBeLessThan(1);
});

test.for(['openSync', 'readFileSync', 'rmSync'])(
  'a lock is taken and released though %s is refused at first',
  (busy) => {
    const box = sandbox();
    let refusals = 3;
    playWindows((call) => call === busy && refusals-- > 0);
    withLock(join(box.project, 'state.json'), () => {});
    expect([refusals < 0, fs.readdirSync(box.project)]).toEqual([true, ['.git']]);
  },
);

test('a folder that may not be written to is not taken for a held lock', () => {
  const box = sandbox();
  playWindows(() => true);
  expect(() => withLock(join(box.project, 'state.json'), () => {})).toThrow('EPERM');
});
