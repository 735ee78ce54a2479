import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { user } from './user.ts';

test("a project's service entry stays until the last worktree that uses it lets go", async () => {
  const me = user();
  const tree = join(me.root, 'tree');
  const git = execa({ cwd: me.project, env: { ...me.env, PATH: process.env.PATH }, extendEnv: false });
  await git`git -c user.name=test -c user.email=test@example.com commit --allow-empty -m first`;
  await git`git worktree add ${tree}`;
  const wishes = { scope: 'project' };
  const servers = () => Object.keys(me.settings('.claude.json').projects[me.project].mcpServers);
  const inTree = (...flags) =>
    me.run(['install', '--agent', 'claude,codex', '--scope', 'project', '--yes', ...flags], {
      cwd: tree,
      reject: true,
    });
  await me.install(wishes);
  await inTree('--with-hooks');

  await me.install({ ...wishes, transport: 'command' });
  expect(servers()).toEqual(['unloop']);
  await me.install({ ...wishes, transport: 'service' });
  await me.uninstall(wishes);
  expect(servers()).toEqual(['unloop']);
  expect(existsSync(join(me.project, '.codex'))).toBe(false);

  await inTree('--uninstall');
  expect(existsSync(me.at('.claude.json'))).toBe(false);
});
