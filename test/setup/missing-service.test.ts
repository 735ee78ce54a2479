import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkHooksAreOn, serviceObstacle } from '../../agents/claude/settings.ts';
import { examine } from '../../setup/check/doctor.ts';
import { failure } from '../support/claude-payloads.ts';
import { user } from './user.ts';

const claude = { agents: ['claude'] };
const found = async (me, name) => (await examine(await me.workspace())).find(({ check }) => check === name);
const start = (me, id) => me.hook({ hook_event_name: 'SessionStart', source: 'startup', session_id: id });

function saveTranscriptWithCall(me, sessionId, at) {
  const row = (type, block) =>
    JSON.stringify({
      type,
      sessionId,
      cwd: me.project,
      timestamp: at.toISOString(),
      message: { role: type, content: [block] },
    });
  const rows = [
    row('assistant', { type: 'tool_use', id: 'call-1', name: 'Bash', input: { command: 'ls' } }),
    row('user', { type: 'tool_result', tool_use_id: 'call-1', content: 'a.txt' }),
  ];
  me.save(`.claude/projects/p/${sessionId}.jsonl`, `${rows.join('\n')}\n`);
}

test('sessions that only ever start are a warning, then a problem, until the transport changes', async () => {
  const me = user();
  await me.install(claude);
  await start(me, 'one');
  expect(await found(me, 'tool events')).toMatchObject({ level: 'warning' });
  await start(me, 'two');
  await start(me, 'three');
  expect(await found(me, 'tool events')).toMatchObject({
    level: 'problem',
    remedy: expect.stringContaining('--transport command'),
  });
  await me.install({ ...claude, transport: 'command' });
  expect(await found(me, 'tool events')).toBeUndefined();
});

test('after a session that worked, a silent one is a problem only if it made calls', async () => {
  const me = user();
  await me.install(claude);
  await me.hook(failure('make', 'no rule'));
  await start(me, 'resumed');
  saveTranscriptWithCall(me, 'resumed', new Date(Date.now() - 3_600_000));
  expect(await found(me, 'tool events')).toBeUndefined();
  saveTranscriptWithCall(me, 'resumed', new Date());
  expect(await found(me, 'tool events')).toMatchObject({ level: 'problem' });
  await me.hook(failure('make all', 'no rule'));
  expect(await found(me, 'tool events')).toBeUndefined();
});

test.for([
  ['allowedMcpServers', '.claude/settings.json', () => ({ allowedMcpServers: [{ serverName: 'other' }] })],
  ['deniedMcpServers', '.claude/settings.json', () => ({ deniedMcpServers: [{ serverName: 'unloop' }] })],
  ['disabledMcpServers', '.claude.json', (me) => ({ projects: { [me.project]: { disabledMcpServers: ['unloop'] } } })],
])(
  '%s that keeps the service out fails doctor, and an install does without the service',
  async ([key, file, settings]) => {
    const me = user();
    await me.install(claude);
    me.save(file, JSON.stringify({ ...me.settings(file), ...settings(me) }));
    expect(await found(me, 'service')).toMatchObject({
      level: 'problem',
      message: expect.stringContaining(key),
      remedy: expect.stringContaining('--transport command'),
    });
    expect((await me.install(claude)).notes).toEqual([expect.stringContaining(key)]);
    expect(me.text('.claude/settings.json')).not.toContain('mcp_tool');
    expect(await found(me, 'service')).toBeUndefined();
  },
);

test("an administrator's settings are read, and outrank the user's", async () => {
  // Only on Windows can the administrator's folder be moved into a sandbox.
  const me = user({ platform: 'win32', env: ({ root }) => ({ ProgramFiles: root }) });
  const site = { ...(await me.workspace()), scope: 'user' };
  const manage = (name, settings) => me.write(join(me.root, 'ClaudeCode', name), JSON.stringify(settings));
  me.save('.claude/settings.json', '{"disableAllHooks":false,"allowedMcpServers":[{"serverName":"unloop"}]}');
  manage('managed-settings.json', { allowedMcpServers: [] });
  expect(serviceObstacle(site)).toBeUndefined();
  expect(await checkHooksAreOn(site)).toEqual([]);

  manage('managed-settings.d/10.json', {
    allowManagedMcpServersOnly: true,
    allowManagedHooksOnly: true,
    disableAllHooks: true,
  });
  expect(serviceObstacle(site)).toContain('allowedMcpServers');
  expect((await checkHooksAreOn(site)).map(({ remedy }) => remedy)).toEqual([
    expect.stringMatching(/administrator.*disableAllHooks/),
    expect.stringMatching(/administrator.*allowManagedHooksOnly/),
  ]);
  manage('managed-mcp.json', { mcpServers: {} });
  expect(serviceObstacle(site)).toContain('managed-mcp.json');
});
