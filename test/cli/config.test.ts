import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder, sandbox } from '../support/sandbox.ts';

test('the common settings come first, then any other that is changed', async () => {
  const box = sandbox();
  box.write('.unloop/config.json', '{"detection":{"stallAttempts":7}}');
  expect((await box.run(['config'])).stdout).toMatch(/^mode = advise\n.*stallAttempts = 7 +\(default/s);
  expect(await box.json(['config'])).toMatchObject({ hints: true, 'reviewer.backend': 'off' });
  expect((await box.run(['config', 'set', 'detection.stallAttempts', '5'])).stdout).toContain('but here it is 7');
});

test('set and unset keep the rest of the file as it was written', async () => {
  const box = sandbox();
  const mine = '{\n  // Mine\n  "mode": "block"\n}\n';
  const file = box.write(join(box.home, 'config.json'), mine);
  await box.run(['config', 'set', 'hints', 'false']);
  await box.run(['config', 'set', 'ignore.commands', 'kubectl get *', 'make e2e']);
  expect(await box.json(['config'])).toMatchObject({ hints: false, 'ignore.commands': ['kubectl get *', 'make e2e'] });
  expect((await box.run(['config', 'get', 'mode'])).stdout).toBe('block');
  for (const key of ['ignore.commands', 'hints']) await box.run(['config', 'unset', key]);
  expect(box.read(file)).toBe(mine);
});

test.for([
  [['mode', 'loud'], /mode.*advise/],
  [['backend', 'claude'], /reviewer\.backend/],
  [['proposals.shown', 'many'], /proposals\.shown/],
])('set %j says what is wrong, and writes nothing', async ([words, message]) => {
  const box = sandbox();
  expect(await box.run(['config', 'set', ...words])).toMatchObject({
    failed: true,
    stderr: expect.stringMatching(message),
  });
  expect(filesUnder(box.userHome)).toEqual([]);
});
