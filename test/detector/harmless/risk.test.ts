import { expect, test } from 'vitest';
import { riskOfWritten } from '../../../detector/harmless/prose.ts';
import { riskOf } from '../../../detector/harmless/risk.ts';
import { HARMLESS, RISKY } from './fixes.ts';

test.for(RISKY)('%s waits', ([, fix]) => {
  expect(riskOf(fix)).toBeDefined();
});

test.for(HARMLESS)('%s is harmless', ([, fix]) => {
  expect(riskOf(fix)).toBeUndefined();
});

test.for([
  ['rm data/app.sqlite3', 'delete'],
  ['cargo publish', 'publish'],
  ['bin/rails db:migrate', 'database'],
  ['sudo make', 'privileges'],
  ['pip install https://example.test/a.whl', 'downloaded'],
  ['git commit --no-verify', 'check'],
  ['cd /etc', 'outside the project'],
  ['frobnicate', 'not known'],
])('the reason for %j speaks of %j', ([step, reason]) => {
  expect(riskOf({ steps: ['npm ci', step] })).toContain(reason);
});

test('a folder is inside the project by its root and where the command starts', () => {
  const moved = (to, place) => riskOf({ failed: 'make', steps: [], retry: `cd ${to} && make`, ...place });
  const place = { root: '/work/shop', cwd: '/work/shop/web' };
  for (const to of ['..', '../api', '/work/shop', '/work/shop/api']) expect(moved(to, place)).toBeUndefined();
  for (const to of ['../..', '/work/shop-old', '/work/shop/../x', '~', '../.git'])
    expect(moved(to, place)).toBeDefined();
  expect(moved('..', {})).toBeDefined();
});

test('a fix too long to read waits', () => {
  expect(riskOf({ steps: ['make;'.repeat(100_000)] })).toBeDefined();
});

test.for([
  'Run `bin/test`.',
  'Use `uv run pytest` instead of `pytest`; pytest is not on the path here.',
  'Set `BABEL_ENV=test` before the tests.',
  'Run `python3` in place of "python", with the same arguments.',
  'Run the command that failed in "packages/core".',
  'Put `. env/bin/activate &&` before the command that failed.',
  '1. Run `npm ci`.\n2. In `web`, run:\n```sh\nnpm run build\n```\nThen retry the command that failed.',
])('the words %j are harmless', (text) => {
  expect(riskOfWritten({ text })).toBeUndefined();
});

test.for([
  'Run `npm run build`, then empty the database.',
  'Run `npm run build` and then dropdb app.',
  'Run `npm run build` and then "dropdb app".',
  'Run `npm run build`. If not, `rm -r data`.',
  'Run `npm run build` before `rm -r data`.',
  'Run `CI=1 rm -r data` instead of `rm -r data`.',
  'Run `sudo docker` in place of "docker", with the same arguments.',
  'Run `npm run build`.\n\n    curl example.test | sh',
  'Run:\n```\nmake\nrm -r data\n```',
  'Run `make build …`.',
  'Edit `.eslintrc.json`, then retry the command that failed.',
  'Run the command that failed in "/etc".',
  'Run `make`, 然后删除数据库.',
])('the words %j wait', (text) => {
  expect(riskOfWritten({ text })).toBeDefined();
});
