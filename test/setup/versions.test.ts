import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { examine } from '../../setup/check/doctor.ts';
import { user } from './user.ts';

const HOOK_FILES = { claude: '.claude/settings.json', codex: '.codex/hooks.json' };
const transportOf = (me, agent) => (me.text(HOOK_FILES[agent]).includes('mcp_tool') ? 'service' : 'command');
const versionCheck = async (me) => (await examine(await me.workspace())).find(({ check }) => check === 'version');

test.for([
  ['claude', '2.1.101 (Claude Code)', 'command'],
  ['claude', '2.1.117 (Claude Code)', 'command'],
  ['claude', 'mise 2026.1.0 is available\n2.1.117 (Claude Code)\r', 'command'],
  ['claude', '2.1.118 (Claude Code)', 'service'],
  ['claude', '2.10.0 (Claude Code)', 'service'],
  ['codex', 'codex-cli 0.124.0', 'command'],
  ['codex', 'codex-cli 0.148.0-alpha.3', 'command'],
  ['codex', 'codex-cli 0.149.0', 'service'],
  ['codex', 'codex-cli 1.0.0', 'service'],
])('%s that prints %j gets the %s transport', async ([agent, line, transport]) => {
  const me = user();
  me.agentVersion(agent, line);
  const { notes } = await me.install({ agents: [agent] });
  expect(transportOf(me, agent)).toBe(transport);
  expect(notes).toEqual(transport === 'service' ? [] : [expect.stringContaining('Using the command transport')]);
});

test.for([
  ['claude', '2.1.100 (Claude Code)', [], '2.1.101 or later'],
  ['claude', '2.1.99 (Claude Code)', ['--transport', 'command'], '2.1.101 or later'],
  ['claude', '2.1.117 (Claude Code)', ['--transport', 'service'], '2.1.118 or later'],
  ['claude', '2.1.100 (Claude Code)', ['--print-hook-config'], '2.1.101 or later'],
  ['codex', 'codex-cli 0.99.0', [], '0.124.0 or later'],
])('%s %s with %j is refused with the version that it needs', async ([agent, line, flags, needed]) => {
  const me = user();
  me.agentVersion(agent, line);
  const before = me.snapshot();
  const result = await me.run(['install', '--with-hooks', '--agent', agent, '--yes', ...flags]);
  expect(result).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining(needed) });
  expect(me.snapshot()).toEqual(before);
});

test('on Windows, hooks that start Node directly need a later Claude Code', async () => {
  const me = user({ platform: 'win32' });
  me.agentVersion('claude.exe', '2.1.138 (Claude Code)');
  await expect(me.install({ agents: ['claude'] })).rejects.toThrow('2.1.139 or later');
});

test('an old agent that was only found is skipped, and the others get their hooks', async () => {
  const me = user();
  me.agentVersion('claude', '2.1.358 (Claude Code)');
  me.agentVersion('codex', 'codex-cli 0.50.0');
  const { notes } = await me.install({ agents: [] });
  expect(notes).toEqual([expect.stringMatching(/^Skipped: Codex 0.50.0 .* 0.124.0/)]);
  expect(transportOf(me, 'claude')).toBe('service');
  expect(existsSync(me.at(HOOK_FILES.codex))).toBe(false);
});

test('a Claude Code that is started through an alias is asked too, and printed settings suit it', async () => {
  const me = user();
  me.program('.claude/local/claude', 'echo "2.1.110 (Claude Code)"');
  const { stdout, stderr } = await me.run(['install', '--print-hook-config', '--agent', 'claude']);
  expect(JSON.parse(stdout).hooks.PreToolUse[0].hooks[0].type).toBe('command');
  expect(stderr).toContain('2.1.118 or later');
});

test.for([
  ['is absent', undefined],
  ['fails', 'exit 1'],
  ['prints something else', 'echo "Please log in"'],
  ['hangs in a child that keeps its output open', '/bin/sleep 600 & echo $! >> "$HOME/sleepers"; wait'],
])('when the agent %s, the install says what it assumes', async ([, script]) => {
  const me = user();
  me.agentVersion('other', '');
  me.save('sleepers', '');
  onTestFinished(() => {
    for (const pid of me.text('sleepers').match(/\d+/g) ?? []) process.kill(Number(pid));
  });
  if (script) me.program('agents/claude', script);
  const { exitCode, stdout } = await me.run(['install', '--with-hooks', '--agent', 'claude', '--yes']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/Assuming Claude Code 2.1.118 or later.*--transport command/);
});

test('asking Codex for its version writes nothing in its folder', async () => {
  const me = user();
  me.agentVersion('other', '');
  me.program(
    'agents/codex',
    '[ -n "$CODEX_HOME" ] || CODEX_HOME="$HOME"; : > "$CODEX_HOME/litter"; echo codex-cli 0.177.3',
  );
  const before = me.snapshot();
  const { stdout } = await me.run(['install', '--with-hooks', '--agent', 'codex', '--dry-run']);
  expect(stdout).not.toContain('Assuming');
  expect(me.snapshot()).toEqual(before);
});

test('doctor holds the version against what is installed, and an install mends what it can', async () => {
  const me = user();
  await me.install({ agents: ['claude'] });
  expect(await versionCheck(me)).toMatchObject({
    level: 'warning',
    message: expect.stringContaining('assumed to be 2.1.118'),
  });
  me.agentVersion('claude', '2.1.117 (Claude Code)');
  expect(await versionCheck(me)).toMatchObject({
    level: 'problem',
    remedy: expect.stringMatching(/2.1.118.*--transport command/),
  });
  await me.install({ agents: ['claude'] });
  expect(await versionCheck(me)).toMatchObject({ level: 'ok', message: '2.1.117' });
  me.agentVersion('claude', '2.0.76 (Claude Code)');
  expect(await versionCheck(me)).toMatchObject({
    level: 'problem',
    remedy: expect.stringMatching(/2.1.101.*--uninstall/),
  });
  await expect(me.install({ agents: ['claude'] })).rejects.toThrow('--uninstall');
});

test('doctor knows that the plugin needs a later Claude Code', async () => {
  const me = user();
  me.save('.claude/settings.json', '{"enabledPlugins":{"unloop@unloop":true}}');
  me.agentVersion('claude', '2.1.130 (Claude Code)');
  expect(await versionCheck(me)).toMatchObject({
    level: 'problem',
    remedy: expect.stringMatching(/2.1.139.*remove the plugin/),
  });
});
