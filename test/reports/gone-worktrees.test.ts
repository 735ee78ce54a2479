import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../config/workspace.ts';
import { nameOf, Sites } from '../../reports/scan/sites.ts';
import { blindRetries } from '../../scripts/sample/stories.ts';
import { sandbox } from '../support/sandbox.ts';
import { saveSession } from '../support/transcripts.ts';

const sitesOf = async (box) => new Sites(await openWorkspace(box.host, box.project));

test.for([
  '/gone/shop/.worktrees/1',
  '/gone/shop/.worktrees/ada/fix/cmd',
  '/gone/shop/.claude/worktrees/fix',
  '/gone/shop.worktrees/1',
  '/gone/.codex/worktrees/9a6a/shop/src',
  '/gone/.cursor/worktrees/shop/1',
  'C:\\gone\\shop\\.worktrees\\1',
])('%s belongs to shop', async (folder) => {
  const { project, isPresent } = await (await sitesOf(sandbox())).open(folder);
  expect([nameOf(project), isPresent]).toEqual(['shop', false]);
});

test('a deleted worktree of a project that is still here belongs to it, wherever it was', async () => {
  const box = sandbox();
  const git = (...args) => execaSync('git', args, { cwd: box.project, env: box.env, extendEnv: false });
  git('-c', 'user.name=A', '-c', 'user.email=a@example.com', 'commit', '--allow-empty', '-m', 'Start');
  git('worktree', 'add', '../1');
  rmSync(join(box.root, '1'), { recursive: true });
  const sites = await sitesOf(box);
  for (const top of ['1', 'project.worktrees/2', 'home/.codex/worktrees/9a6a/project'].map((one) =>
    join(box.root, one),
  )) {
    expect(await sites.open(join(top, 'src'))).toMatchObject({ project: { root: box.project }, top, isPresent: true });
  }
});

test('the report names the project, and says that agents delete old transcripts', async () => {
  const box = sandbox();
  saveSession(box, blindRetries(4), { cwd: '/gone/shop/.worktrees/1' });
  const { stdout } = await box.run(['scan']);
  expect(stdout).toMatch(/calls in shop,/);
  expect(stdout).toContain('Agents delete old transcripts');
});
