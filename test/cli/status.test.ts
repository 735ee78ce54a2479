import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { failure, sessionStart, success } from '../support/claude-payloads.ts';
import { gateBox, lessonText } from '../support/gate.ts';
import { standingText } from '../support/learning.ts';
import { filesUnder, sandbox } from '../support/sandbox.ts';

test('a new user is told how to start, and nothing is written', async () => {
  const box = sandbox();
  expect((await box.run(['status'])).stdout).toContain('unloop install --with-hooks');
  expect(filesUnder(box.userHome)).toEqual([]);
});

test('each recent note is shown with the rule behind it', async () => {
  const box = sandbox();
  for (let count = 0; count < 2; count++) await box.hook(failure('./check', 'error: no schema'));
  expect((await box.run(['status'])).stdout).toMatch(
    /1 loop reminder in all projects: 1 blind-repeat.*2 calls watched.*rule blind-repeat: \w/s,
  );
  expect(await box.json(['status'])).toMatchObject({
    attempts: 2,
    recentNotes: [{ kind: 'rule', name: 'blind-repeat', agent: 'claude', project: box.project, refused: false }],
    warnings: [],
  });
});

test('it leads with the failures that each lesson answered, and a brief is not one', async () => {
  const box = await gateBox();
  box.write(box.lessonFile('run-tests'), lessonText('run-tests'));
  box.write(box.lessonFile('use-pnpm'), standingText('use-pnpm', 'Packages', 'Use `pnpm`.'));
  const notFound = () => failure('pytest', 'bash: pytest: command not found', 127);
  for (const payload of [sessionStart(), notFound(), success('bin/test'), { ...notFound(), session_id: 'next' }])
    await box.hook(payload);
  expect((await box.run(['status'])).stdout).toMatch(
    /^2 failures answered in this project; 1 of those fixes seen to work\.\n.*\n +run-tests +2 answered, 1 worked\n0 loop/,
  );
  expect((await box.json(['status'])).lessons).toMatchObject({ recalls: 2, briefed: 1, helped: 1 });
});

test('a broken registration, a bad config and state from a newer version are warnings', async () => {
  const box = sandbox();
  await box.run(['install', '--with-hooks', '--agent', 'claude', '--yes'], { reject: true });
  rmSync(join(box.home, 'runtime'), { recursive: true });
  box.configure({ mode: 'loud' });
  box.write(join(box.home, 'activity.json'), '{"version":99}');
  const { exitCode, stdout } = await box.run(['status']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/Warning: .*config\.json: mode/);
  expect(stdout).toMatch(/Warning: Claude Code: .* is gone/);
  expect(stdout).toMatch(/Warning: .*activity\.json was written by a newer unloop/);
});
