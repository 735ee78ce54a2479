import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defaultConfig, listSettings, settingIn } from '../../config/index.ts';
import { setUserConfig } from '../../setup/index.ts';
import { filesUnder, repository, sandbox } from '../support/sandbox.ts';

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

const released = (name) => readFileSync(join(repository, 'test/fixtures/formats/v1', name), 'utf8');

test('every setting that release 0.1.0 would refuse is set outside config.json', async () => {
  const box = sandbox();
  const known = JSON.parse(released('config.json'));
  const added = [...listSettings().keys()].filter((key) => settingIn(known, key) === undefined);
  expect(added).toContain('hints');
  const file = box.write(join(box.home, 'config.json'), released('config.json'));
  for (const key of added) setUserConfig(box.home, key.split('.'), settingIn(defaultConfig, key));
  expect(box.read(file)).toBe(released('config.json'));
});

test('config.added.json opens, config.json wins over it, and set moves the key across', async () => {
  const box = sandbox();
  box.write(join(box.home, 'config.added.json'), released('config.added.json'));
  expect(await box.json(['config', 'get', 'hints'])).toBe(false);
  box.configure({ mode: 'block', hints: true });
  expect(await box.json(['config', 'get', 'hints'])).toBe(true);
  await box.run(['config', 'set', 'hints', 'false']);
  expect(await box.json(['config'])).toMatchObject({ mode: 'block', hints: false });
  expect(JSON.parse(box.read(join(box.home, 'config.json')))).toEqual({ mode: 'block' });
  await box.run(['config', 'unset', 'hints']);
  expect(await box.json(['config', 'get', 'hints'])).toBe(true);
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
