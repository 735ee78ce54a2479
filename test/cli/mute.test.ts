import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';

test('each mute is listed once, as what it is', async () => {
  const box = sandbox();
  const flags = ['--rule', 'stall', '--lesson', 'hint-at-the-docs', '--hint', 'hint-3b67d62c', '--command', 'make *'];
  expect((await box.run(['mute', ...flags])).stdout.split('\n').map((line) => line.trim())).toEqual([
    'Muted in this project:',
    'rule     stall',
    'lesson   hint-at-the-docs',
    'hint     hint-3b67d62c',
    'command  make *',
  ]);
  expect((await box.run(['mute', '--lift', ...flags])).stdout).toBe('Nothing is muted in this project.');
  expect((await box.run(['mute', '--lift', '--hint', 'hint-3b67d62c'])).stderr).toContain('The hint "hint-3b67d62c"');
});

test('a name that no hint could have is refused', async () => {
  const box = sandbox();
  expect(await box.run(['mute', '--hint', '3b67d62c'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('unloop status'),
  });
  expect((await box.run(['mute'])).stdout).toBe('Nothing is muted in this project.');
});
