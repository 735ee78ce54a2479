import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkouts, git } from '../support/checkouts.ts';
import { user } from './user.ts';

const installIn = (me, cwd, agents, ...flags) =>
  me.run(['install', '--agent', agents, '--scope', 'project', '--yes', ...flags], { cwd, reject: true });
const problemsIn = async (me, cwd) =>
  (await me.json(['doctor'], { cwd })).checks.flatMap(({ level, message }) => (level === 'problem' ? message : []));

test("a project's shared entries stay until the last worktree that uses them lets go", async () => {
  const me = user();
  const tree = checkouts['linked worktree'](me);
  const wishes = { scope: 'project' };
  const servers = () => Object.keys(me.settings('.claude.json').projects[me.project].mcpServers);
  const inTree = (...flags) => installIn(me, tree, 'claude,codex', ...flags);
  await me.install(wishes);
  await inTree('--with-hooks');

  await me.install({ ...wishes, transport: 'command' });
  expect(servers()).toEqual(['unloop']);
  expect(await problemsIn(me, tree)).toEqual([]);
  await me.install({ ...wishes, transport: 'service' });
  await me.uninstall(wishes);
  expect(servers()).toEqual(['unloop']);
  expect(await problemsIn(me, tree)).toEqual([]);

  await inTree('--uninstall');
  expect(existsSync(me.at('.claude.json'))).toBe(false);
  expect(existsSync(join(me.project, '.codex'))).toBe(false);
  expect(existsSync(join(tree, '.codex'))).toBe(false);
});

test("a linked worktree's Codex hooks go to the main checkout, and leave the file that Codex never read", async () => {
  const me = user();
  const tree = checkouts['linked worktree'](me);
  const own = { hooks: [{ type: 'command', command: 'echo mine' }] };
  const ours = { hooks: [{ type: 'command', command: "'node' '/old/unloop.cjs' hook codex" }] };
  const unread = me.write(join(tree, '.codex/hooks.json'), JSON.stringify({ hooks: { Stop: [own, ours] } }));
  await installIn(me, tree, 'codex', '--with-hooks');
  expect(JSON.parse(me.read(unread))).toEqual({ hooks: { Stop: [own] } });
  expect(me.read('.codex/hooks.json')).toContain('mcp_tool');
  for (const checkout of [tree, me.project]) {
    expect(me.read(join(checkout, '.codex/config.toml'))).toContain('[mcp_servers.unloop]');
    expect(await problemsIn(me, checkout)).toEqual([]);
  }
});

test.for([
  ['submodule', 'project/.git/modules/part'],
  ['clone with a separate git folder', 'store'],
])("a %s has Claude Code's service under its checkout alone, and git ignores the hooks", async ([kind, gitFolder]) => {
  const me = user();
  const checkout = checkouts[kind](me);
  const misplaced = { mcpServers: { unloop: { command: 'node', args: ['/old/unloop.cjs', 'serve'] } } };
  me.save('.claude.json', JSON.stringify({ projects: { [join(me.root, gitFolder)]: misplaced } }));
  await installIn(me, checkout, 'claude', '--with-hooks');
  const served = Object.entries(me.settings('.claude.json').projects).filter(
    ([, { mcpServers }]) => mcpServers?.unloop,
  );
  expect(served.map(([folder]) => folder)).toEqual([checkout]);
  expect(git(me, checkout, 'check-ignore', '.claude/settings.local.json')).toBe('.claude/settings.local.json');
});
