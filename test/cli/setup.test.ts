import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { openRecord } from '../../setup/record.ts';
import { user } from '../setup/user.ts';

const INSTALL = ['install', '--with-hooks', '--agent', 'claude,codex'];

test('an install sums up its changes, passes its self-test, and works after the installing copy is gone', async () => {
  const me = user();
  const source = me.newerBuild();
  const options = { cwd: me.project, env: me.env, extendEnv: false };
  const { stdout } = await execa(process.execPath, [join(source, 'unloop.cjs'), ...INSTALL, '--yes'], options);
  expect(stdout).toMatch(/^copy .*(?:\ncreate .*){1,6}(?:\nAssuming .*){2}\nInstalled\./);
  expect(stdout.match(/self-test passed/g)).toHaveLength(2);
  expect(stdout).toContain('Hooks need review');
  rmSync(source, { recursive: true });
  const launcher = (...args) => execa(me.at('.local/bin/unloop'), args, options);
  expect(JSON.parse((await launcher('doctor', '--json')).stdout).ok).toBe(true);
  expect(JSON.parse((await launcher('status', '--json')).stdout).attempts).toBe(0);
  expect((await launcher('install', '--uninstall', '--yes')).stdout).toContain('Your lessons are kept');
  expect(readdirSync(me.userHome)).toEqual(['.unloop']);
});

test.for([
  [['--dry-run', '--yes'], 0, 'Dry run'],
  [['--print-hook-config', '--yes'], 0, '[mcp_servers.unloop]'],
  [[], 1, 'Add --yes'],
  [['--agent', 'nano'], 2, 'Allowed choices'],
  [['--agent', 'project'], 2, '--target'],
  [['--target', 'skills'], 2, '--agent project'],
  [['--agent', 'project', '--target', 'skills', '--print-hook-config'], 2, 'no hook settings'],
])('install %j writes nothing', async ([flags, exitCode, text]) => {
  const me = user();
  const result = await me.run([...INSTALL, ...flags], { all: true });
  expect(result).toMatchObject({ exitCode, all: expect.stringContaining(text) });
  expect(readdirSync(me.userHome)).toEqual([]);
});

test('printed hook settings can be pasted as they are', async () => {
  const me = user();
  const { stdout } = await me.run(['install', '--print-hook-config', '--agent', 'claude', '--transport', 'command']);
  me.save('.claude/settings.json', stdout);
  expect(await me.run(['doctor'])).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/ok +self-test/) });
});

test('without --with-hooks only skills are installed, and --target takes them anywhere', async () => {
  const me = user();
  await me.run(['install', '--agent', 'codex', '--agent', 'project', '--target', 'my skills', '--yes']);
  expect(readdirSync(me.at('.codex'))).toEqual(['skills']);
  expect(existsSync(join(me.project, 'my skills/avoid-repeating-failures/SKILL.md'))).toBe(true);
  expect(await me.run(['doctor'])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('--with-hooks') });
});

test('an install says that hooks are turned off, and does without a launcher that has no place', async () => {
  const me = user();
  const settings = me.save('.claude/settings.json', '{"disableAllHooks":true}');
  me.save('.local', 'a file where the launcher needs a folder');
  const { exitCode, stdout } = await me.run(['install', '--with-hooks', '-y']);
  expect(exitCode).toBe(0);
  expect(stdout).toContain(`But all hooks are turned off. Remove "disableAllHooks" from ${settings}.`);
  expect(stdout).toMatch(/In its place, run: node .*unloop\.cjs/);
});

test('installs that run at the same time all take effect', async () => {
  const me = user();
  const agents = ['claude', 'cursor', 'gemini'];
  const runs = await Promise.all(agents.map((agent) => me.run(['install', '--with-hooks', '--agent', agent, '--yes'])));
  expect(runs.map(({ stderr }) => stderr)).toEqual(['', '', '']);
  const { parts } = openRecord(me.home).read();
  expect(parts.flatMap(({ kind, agent }) => (kind === 'hooks' ? agent : [])).sort()).toEqual(agents);
});

test('--dry-run has the diff, and Codex is told of sign-in variables only while a reviewer is on', async () => {
  const me = user();
  const install = (flag) => me.run(['install', '--with-hooks', '--agent', 'codex', flag], { reject: true });
  const isNamed = () => me.read(join(me.userHome, '.codex/config.toml')).includes('OPENAI_API_KEY');
  expect((await install('--dry-run')).stdout).toMatch(/^\+\s+"PostToolUse"/m);
  await install('--yes');
  expect(isNamed()).toBe(false);
  for (const backend of ['codex', 'off']) {
    expect((await me.run(['config', 'set', 'reviewer.backend', backend])).stdout).toContain('unloop install');
    await install('--yes');
    expect(isNamed()).toBe(backend === 'codex');
  }
});
