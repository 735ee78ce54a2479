import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { findProject } from '../../config/project.ts';
import { sandbox } from '../support/sandbox.ts';

test('subfolders and worktrees are one project; another folder is another', () => {
  const box = sandbox();
  const git = (...args) =>
    execaSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.test', ...args], { cwd: box.project });
  git('commit', '--allow-empty', '-m', 'first');
  const worktree = join(box.root, 'worktree');
  git('worktree', 'add', worktree);
  box.write('deep/er/file', '');

  const project = findProject(box.project);
  expect(findProject(join(box.project, 'deep/er'))).toEqual(project);
  expect(findProject(worktree)).toEqual({ ...project, root: worktree });
  expect(findProject(box.userHome)).toMatchObject({ root: box.userHome, id: expect.not.stringMatching(project.id) });
});

test('an empty .git folder above makes no project', () => {
  const box = sandbox();
  mkdirSync(join(box.root, '.git'));
  expect(findProject(box.userHome).root).toBe(box.userHome);
});
