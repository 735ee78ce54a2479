import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { offerReviewer } from '../../cli/review.ts';
import { ask, isInteractive, print } from '../../cli/terminal.ts';
import { openWorkspace } from '../../config/workspace.ts';
import { reviewed } from '../support/reviewer.ts';
import { sandbox } from '../support/sandbox.ts';

vi.mock('../../cli/terminal.ts');

/** Makes the offer to a user who gives this answer, or who has no terminal. */
async function offer(box, answer?: string) {
  vi.resetAllMocks();
  vi.mocked(isInteractive).mockReturnValue(answer !== undefined);
  vi.mocked(ask).mockResolvedValue(answer);
  await offerReviewer(await openWorkspace(box.host, box.project));
  const { config } = await openWorkspace(box.host, box.project);
  return { backend: config.reviewer.backend, shown: vi.mocked(print).mock.calls.join('\n') };
}

test('the offer says what is sent and what it may cost, and is made once', async () => {
  const box = sandbox();
  expect(await offer(box, '')).toEqual({
    backend: 'off',
    shown: expect.stringMatching(/prompts.*redacted.*12 times a day.*tokens, charged/s),
  });
  expect(await offer(box, 'agent')).toEqual({ backend: 'off', shown: '' });
});

test('without a terminal nothing is asked or written, and the offer still stands', async () => {
  const box = sandbox();
  expect(await offer(box)).toEqual({ backend: 'off', shown: '' });
  expect(existsSync(box.home)).toBe(false);
  expect((await offer(box, 'Agent')).backend).toBe('agent');
});

test('a backend that cannot run is not turned on', async () => {
  const box = sandbox();
  box.configure({ reviewer: { program: join(box.root, 'claude') } });
  expect(await offer(box, 'claude')).toEqual({ backend: 'off', shown: expect.stringContaining('was not found') });
});

test('the worker is hidden, and refuses to run without a job', async () => {
  const { run, project } = sandbox();
  expect((await run(['--help'])).stdout).not.toContain('worker');
  expect(await run(['worker', project], { input: '{}' })).toMatchObject({ exitCode: 2 });
});

test('doctor says what would be sent where', async () => {
  expect((await reviewed().run(['doctor'])).stdout).toMatch(/redacted,\s+to\s+the\s+standard\s+input/);
});
