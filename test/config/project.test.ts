import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { findProject } from '../../config/project.ts';
import { checkouts } from '../support/checkouts.ts';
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

test.for([
  ['submodule', 'project/.git/modules/part'],
  ['clone with a separate git folder', 'store'],
])('a %s is located at its checkout, and keeps the id that its lessons are stored under', ([kind, gitFolder]) => {
  const box = sandbox();
  const root = checkouts[kind](box);
  const hash = createHash('sha256').update(join(box.root, gitFolder)).digest('hex').slice(0, 12);
  expect(findProject(root)).toMatchObject({ root, location: root, id: `${basename(gitFolder)}-${hash}` });
});
