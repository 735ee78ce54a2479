import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../config/workspace.ts';
import { waitingProposals } from '../../gate/inbox.ts';
import { approve, reject } from '../../gate/propose.ts';
import { listLessons } from '../../lessons/file/library.ts';
import { failed, ran } from '../../scripts/sample/session.ts';
import { missingGitIdentity, missingPytest } from '../../scripts/sample/stories.ts';
import { failure, stop, success } from '../support/claude-payloads.ts';
import { filesUnder, sandbox } from '../support/sandbox.ts';
import { saveSession } from '../support/transcripts.ts';

const proposed = async (box) => (await box.json(['scan', '--propose'])).proposed;
const stateOf = (box) => filesUnder(box.home).map((file) => [file, JSON.parse(box.read(file))]);

function otherProject(box) {
  const folder = join(box.root, 'other');
  execaSync('git', ['init', '-q', folder]);
  return folder;
}

test('a recurring fix becomes one pending lesson, and a second run changes nothing', async () => {
  const box = sandbox();
  saveSession(box, [...missingPytest(), ...missingGitIdentity()]);
  saveSession(box, missingPytest(), { format: 'Codex code mode' });
  const { stdout } = await box.run(['scan', '--propose']);
  const workspace = await openWorkspace(box.host, box.project);
  const [proposal, ...others] = waitingProposals(workspace);
  expect([proposal.origin, others, listLessons(workspace).lessons]).toEqual(['scan', [], []]);
  expect(stdout).toContain(`Proposed 1 lesson:\n  ${proposal.id}`);

  const state = stateOf(box);
  expect(await proposed(box)).toEqual([]);
  expect(stateOf(box)).toEqual(state);

  approve(workspace, proposal.id);
  expect(listLessons(workspace).lessons).toMatchObject([
    { home: 'project', fix: expect.stringContaining('through `uv run`') },
  ]);
  expect(await proposed(box)).toEqual([]);
});

test('a rejected lesson does not come back', async () => {
  const box = sandbox();
  for (const _ of [1, 2]) saveSession(box, missingPytest());
  reject(await openWorkspace(box.host, box.project), (await proposed(box))[0].id);
  saveSession(box, missingPytest());
  expect(await proposed(box)).toEqual([]);
});

test('a failure of two projects is proposed for all, unless each has its own way round it', async () => {
  const box = sandbox();
  const cwd = otherProject(box);
  const ownRunner = [missingPytest()[0], ran('bin/test tests/test_invoices.py', '14 passed in 1.92s')];
  saveSession(box, [...missingPytest(), ...missingGitIdentity()]);
  saveSession(box, missingPytest());
  saveSession(box, [...ownRunner, ...missingGitIdentity()], { cwd });
  saveSession(box, ownRunner, { cwd });
  expect((await proposed(box)).map(({ project }) => project).sort()).toEqual([cwd, box.project, null].sort());
});

test('nothing is proposed for a project that is gone, and the report says so', async () => {
  const box = sandbox();
  for (const _ of [1, 2]) saveSession(box, missingPytest(), { cwd: '/gone/shop' });
  expect((await box.run(['scan', '--propose'])).stdout).toContain('No new lesson to propose.\nLeft out: 1 fix');
});

test('a failure that the scan saw once earns a lesson the next time that a hook sees it fixed', async () => {
  const box = sandbox();
  saveSession(box, missingGitIdentity());
  expect(await proposed(box)).toEqual([]);

  const { id, file, steps } = saveSession(box, missingGitIdentity());
  const common = { session_id: id, transcript_path: file };
  for (const [index, { command, output, exitCode }] of steps.entries()) {
    const payload = exitCode ? failure(command, output, exitCode) : success(command, output);
    await box.hook({ ...payload, ...common, tool_use_id: `toolu_${id}_${index}` });
  }
  await box.hook({ ...stop(), ...common });
  expect(waitingProposals(await openWorkspace(box.host, box.project))).toMatchObject([{ origin: 'capture' }]);
});

test('two projects with one folder name are told apart', async () => {
  const box = sandbox();
  for (const cwd of ['/gone/acme/api', '/gone/beta/api']) saveSession(box, missingPytest(), { cwd });
  expect((await box.run(['scan'])).stdout).toMatch(/acme\/api, beta\/api|beta\/api, acme\/api/);
});

test('a fix whose failure has no words is counted as left out', async () => {
  const box = sandbox();
  for (const _ of [1, 2]) saveSession(box, [failed('make test', 'Error'), ran('npm ci'), ran('make test')]);
  expect((await box.run(['scan', '--propose'])).stdout).toContain('Left out: 1 fix whose failure has no words');
});
