import { rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { posixHookLine, powershellHookLine } from '../../agents/hook-command.ts';
import { findPrograms } from '../../config/programs.ts';
import { addTo } from '../../setup/edit/shared-file.ts';
import { parseToml } from '../../setup/edit/toml-table.ts';
import { launcherPart } from '../../setup/launcher.ts';
import { lastingCandidates, lastingNode } from '../../setup/node-path.ts';
import { allTargets, hooksPart } from '../../setup/parts.ts';
import { user } from './user.ts';

const windows = { platform: 'win32', env: {}, userHome: 'C:\\Users\\Zoë' };
const launch = {
  node: 'C:\\Program Files\\nodejs\\node.exe',
  entry: "C:\\Users\\Zoë\\it's 100%\\unloop.cjs",
  transport: 'service',
};

test('a hook line passes any path through the shell, and succeeds when Node or the runtime is gone', () => {
  const me = user();
  const entry = me.save(`it's "a" $HOME \`x\` \\;/unloop.cjs`, 'console.log(process.argv.slice(2).join())');
  const run = (node) => execaSync('/bin/sh', ['-c', posixHookLine({ node, entry }, 'claude')]).stdout;
  expect(run(process.execPath)).toBe('hook,claude');
  expect(run(me.at('no node'))).toBe('');
  rmSync(entry);
  expect(run(process.execPath)).toBe('');
});

test('on Windows a hook is started directly, or by a PowerShell line that cannot fail', async () => {
  const site = { host: windows, scope: 'project', project: { root: 'C:\\work', location: 'C:\\work' } };
  const [claude, codex] = (await allTargets()).map((target) => hooksPart(target, site, launch).placements);
  expect(claude[0].path).toEqual(['projects', 'C:/work', 'mcpServers', 'unloop']);
  expect(claude[1].hooks.SessionStart.hooks[0]).toMatchObject({
    command: expect.stringMatching(/^& .*; exit 0$/),
    shell: 'powershell',
  });
  const forUser = hooksPart((await allTargets())[0], { ...site, scope: 'user' }, launch).placements;
  expect(forUser[1].hooks.SessionStart.hooks[0]).toMatchObject({
    command: launch.node,
    args: [launch.entry, 'hook', 'claude'],
  });
  expect(codex[1].hooks.SessionStart.hooks[0].command).toBe(
    "& 'C:\\Program Files\\nodejs\\node.exe' 'C:\\Users\\Zoë\\it''s 100%\\unloop.cjs' hook codex; exit 0",
  );
  expect(parseToml(addTo('', codex[0], '')).mcp_servers.unloop.args).toContain(launch.entry);
  expect(powershellHookLine({ node: 'node', entry: 'it’s' }, 'codex')).toContain("'it’’s'");
});

test("the Windows launcher keeps the user's name out of the batch file", () => {
  expect(launcherPart(windows, 'unloop.cmd', launch).placements[0].content).toContain(
    `@"C:\\Program Files\\nodejs\\node.exe" "%USERPROFILE%\\it's 100%%\\unloop.cjs" %*\r\n`,
  );
});

test('a Windows install finds agents by their .cmd, puts the launcher on Path, and comes out again', async () => {
  const apps = ({ userHome }) => join(userHome, 'AppData/Local/Microsoft/WindowsApps');
  const env = (box) => ({ PATH: undefined, Path: `"${join(box.userHome, 'npm')}";${apps(box).toUpperCase()}` });
  const me = user({ platform: 'win32', env });
  const claude = me.save('npm/claude.cmd', '');
  expect(findPrograms(me.host, 'claude')).toEqual([claude]);
  const before = me.snapshot();
  await me.install({ agents: [] });
  expect(me.read(join(apps(me), 'unloop.cmd'))).toContain('%*');
  expect((await me.install({ agents: [] })).isEmpty).toBe(true);
  await me.uninstall();
  expect(me.snapshot()).toEqual(before);
});

test.for([
  ['darwin', '/opt/homebrew/Cellar/node@22/22.3.0_1/bin/node', '/opt/homebrew/opt/node@22/bin/node'],
  ['darwin', '/Users/a/.nvm/versions/node/v22.3.0/bin/node', '/opt/homebrew/bin/node'],
  ['linux', '/home/a/.fnm/node-versions/v22.3.0/installation/bin/node', '/home/a/.fnm/aliases/default/bin/node'],
  [
    'linux',
    '/home/a/.local/share/mise/installs/node/22.3.0/bin/node',
    '/home/a/.local/share/mise/installs/node/22/bin/node',
  ],
  ['linux', '/snap/node/9001/bin/node', '/snap/node/current/bin/node'],
  ['linux', '/usr/bin/node', '/usr/bin/node'],
  [
    'win32',
    'C:\\Users\\a\\scoop\\apps\\nodejs\\22.3.0\\node.exe',
    'C:\\Users\\a\\scoop\\apps\\nodejs\\current\\node.exe',
  ],
  ['win32', 'C:\\Users\\a\\nvm\\v22.3.0\\node.exe', 'C:\\Program Files\\nodejs\\node.exe'],
])('on %s, in place of %s the first choice is %s', ([platform, running, lasting]) => {
  expect(lastingCandidates({ platform, env: {}, userHome: '' }, running)[0]).toBe(lasting);
});

test('a shim or a Node that is too old is passed over', async () => {
  const me = user();
  const others = [me.program('shims/node', 'echo v22.0.0'), me.program('old/node', 'echo v20.18.3')];
  symlinkSync(process.execPath, me.at('node'));
  me.env.PATH = [...others.map(dirname), me.userHome].join(':');
  expect(await lastingNode(me.host, '/gone/v22.3.0/node')).toBe(me.at('node'));
});
