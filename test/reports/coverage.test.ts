import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeSample } from '../../scripts/sample/write.ts';
import { failure } from '../support/claude-payloads.ts';
import { sandbox } from '../support/sandbox.ts';

test('a draft for all projects is listed once, under the id that approves it', async () => {
  const box = sandbox();
  writeSample(box.userHome, Date.now());
  const everywhere = (await box.json(['scan', '--propose'])).proposed.filter(({ project }) => project === null);
  expect(everywhere.map(({ id }) => id)).toEqual((await box.json(['pending'])).proposals.map(({ id }) => id));
  expect(everywhere).toHaveLength(1);
});

test('a scan says what a failure cost and what covers it, and status says what its hint did', async () => {
  const box = sandbox();
  writeSample(box.userHome, Date.now());
  const cwd = join(box.userHome, 'code', 'billing');
  const pytest = async () =>
    (await box.json(['scan', '--project', 'billing'])).recurring.find(({ error }) => error.includes('pytest'));
  const before = await pytest();
  expect(before.coveredBy).toEqual([]);
  expect(before.failedCalls).toBeGreaterThanOrEqual(before.sessions);
  expect(before.seconds).toBeGreaterThan(0);

  const { proposed } = await box.json(['scan', '--propose', '--project', 'billing']);
  expect((await pytest()).coveredBy).toMatchObject([{ kind: 'hint', project: cwd }]);
  await box.hook({ ...failure('pytest tests/test_tax.py', 'bash: pytest: command not found', 127), cwd });
  expect((await box.run(['status'], { cwd })).stdout).toMatch(/By hints.*\n +hint-\w+ +1 answered, 0 worked .*uv run/);

  await box.run(['approve', '--yes', ...proposed.map(({ id }) => id)]);
  expect((await box.run(['scan', '--project', 'billing'])).stdout).toMatch(/\d+ failed, .*covered by a lesson/);
});
