import { describe, expect, test } from 'vitest';
import { examine } from '../../setup/check/doctor.ts';
import { openRecord } from '../../setup/record.ts';
import { user } from './user.ts';

const LISTS = {
  gemini: '.gemini/settings.json',
  copilot: '.copilot/mcp-config.json',
  cline: '.cline/data/settings/cline_mcp_settings.json',
  cursor: '.cursor/mcp.json',
};

describe.for(Object.entries(LISTS))('%s', ([agent, list]) => {
  const agents = [agent];

  test("the service joins the user's servers, and an uninstall restores every byte", async () => {
    const me = user();
    me.save(list, '\uFEFF{\r\n\t"mcpServers": {\r\n\t\t"mine": { "command": "db" }\r\n\t}\r\n}');
    const before = me.snapshot();
    await me.install({ agents });
    expect(me.text(list)).toMatch(/"mine".*"unloop".*unloop\.cjs",\s+"serve"/s);
    await me.uninstall({ agents });
    expect(me.snapshot()).toEqual(before);
  });

  test('a server named unloop that the user added stays, and the agent still gets its hooks', async () => {
    const me = user();
    const own = { unloop: { command: 'unloop', args: ['serve'] } };
    me.save(list, JSON.stringify({ mcpServers: own }));
    const { notes, record } = await me.install({ agents });
    expect(notes).toEqual([expect.stringContaining("is not unloop's own entry")]);
    expect(record.parts).toContainEqual(expect.objectContaining({ kind: 'hooks', agent }));
    expect(me.settings(list).mcpServers).toEqual(own);
  });
});

test('an upgrade keeps a choice of the command transport, but adds the service where 0.1.0 gave no choice', async () => {
  const me = user();
  const agents = ['gemini'];
  await me.install({ agents, transport: 'command' });
  await me.install({ agents, source: me.newerBuild() });
  expect(me.settings(LISTS.gemini).mcpServers).toBeUndefined();

  openRecord(me.home).update(({ parts }) => {
    for (const part of parts) delete part.hasDeclinedService;
  });
  await me.install({ agents });
  expect(Object.keys(me.settings(LISTS.gemini).mcpServers)).toEqual(['unloop']);
});

test("a project's install leaves Cline's one list of servers alone, and says so", async () => {
  const me = user();
  const { notes, changes } = await me.install({ agents: ['cline'], scope: 'project' });
  expect(notes).toEqual([expect.stringContaining('no list of servers for one project')]);
  expect(changes.map(({ file }) => file)).not.toContain(me.at(LISTS.cline));
});

test('doctor fails a plugin that OpenCode 2 would refuse', async () => {
  const me = user();
  const file = '.config/opencode/plugins/unloop.js';
  const selfTest = async () => (await examine(await me.workspace())).find(({ check }) => check === 'self-test');
  await me.install({ agents: ['opencode'] });
  expect(await selfTest()).toMatchObject({ level: 'ok' });
  me.save(file, me.text(file).replace(/^export default.*/m, ''));
  expect(await selfTest()).toMatchObject({ level: 'problem', message: expect.stringContaining('OpenCode 2 refuses') });
});
