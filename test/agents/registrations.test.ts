import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { findAgent } from '../../agents/list.ts';
import { findProject } from '../../config/project.ts';
import { filesUnder, sandbox } from '../support/sandbox.ts';

const HOOK_FILES = {
  gemini: ['.gemini/settings.json', '.gemini/settings.json'],
  copilot: ['.copilot/hooks/unloop.json', '.github/hooks/unloop.json'],
  opencode: ['.config/opencode/plugins/unloop.js', '.opencode/plugins/unloop.js'],
  cline: ['.cline/hooks/PostToolUse', '.clinerules/hooks/PostToolUse'],
  cursor: ['.cursor/hooks.json', '.cursor/hooks.json'],
};
const GONE = { node: "/no such/o'brien/node", entry: '/no such/unloop.cjs', transport: 'command' };
const WINDOWS = {
  node: 'C:\\Program Files\\nodejs\\node.exe',
  entry: "C:\\Users\\O'Neil\\unloop.cjs",
  transport: 'command',
};
const WINDOWS_CALL = "& 'C:\\Program Files\\nodejs\\node.exe' 'C:\\Users\\O''Neil\\unloop.cjs' hook";

const install = (box, agent, ...flags) =>
  box.run(['install', '--with-hooks', '--yes', '--agent', agent, ...flags], { reject: true });
const uninstall = (box, agent, ...flags) =>
  box.run(['install', '--uninstall', '--yes', '--agent', agent, ...flags], { reject: true });

async function placementsOf(agent, launch, host = {}, box = sandbox()) {
  const site = { host: { ...box.host, ...host }, scope: 'user', project: findProject(box.project) };
  return (await findAgent(agent).registration()).placements(site, launch);
}

describe.for(Object.keys(HOOK_FILES))('%s', (agent) => {
  test.for(['user', 'project'])('at %s scope it installs, passes doctor and leaves nothing behind', async (scope) => {
    const box = sandbox();
    const file = scope === 'user' ? join(box.userHome, HOOK_FILES[agent][0]) : join(box.project, HOOK_FILES[agent][1]);
    await install(box, agent, '--scope', scope);
    expect(box.read(file)).toContain(join(box.home, 'runtime'));
    expect(await box.run(['doctor'])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('self-test') });
    await uninstall(box, agent, '--scope', scope);
    expect(filesUnder(box.root).filter((path) => !path.startsWith(box.home) && !path.includes('.git/'))).toEqual([]);
  });
});

test.for([
  [
    'gemini',
    '{\n  // mine\n  "hooks": { "AfterTool": [{ "hooks": [{ "type": "command", "command": "lint" }] }] }\n}\n',
  ],
  ['cursor', '{\n\t"version": 1,\n\t"hooks": {\n\t\t"stop": [{ "command": "notify" }]\n\t}\n}'],
])("%s: the user's own hooks survive an install, and an uninstall restores the file", async ([agent, text]) => {
  const box = sandbox();
  const file = box.write(join(box.userHome, HOOK_FILES[agent][0]), text);
  await install(box, agent);
  expect(box.read(file)).toMatch(/"command": "(lint|notify)".*unloop\.cjs/s);
  await uninstall(box, agent);
  expect(box.read(file)).toBe(text);
});

test.for([
  ['gemini', '.gemini/settings.json', { hooksConfig: { disabled: ['unloop'] } }],
  ['gemini', '.gemini/settings.json', { hooksConfig: { enabled: false } }],
  ['copilot', '.copilot/settings.json', { disableAllHooks: true }],
])('doctor tells when %s has its hooks turned off in %s', async ([agent, path, settings]) => {
  const box = sandbox();
  box.write(join(box.userHome, path), JSON.stringify(settings));
  await box.run(['install', '--with-hooks', '--yes', '--agent', agent]);
  expect(await box.run(['doctor'])).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/turns .*hooks off/) });
});

test.for([
  ['gemini', 'GEMINI_CLI_HOME', '.gemini/settings.json'],
  ['copilot', 'COPILOT_HOME', 'hooks/unloop.json'],
  ['opencode', 'XDG_CONFIG_HOME', 'opencode/plugins/unloop.js'],
  ['cline', 'CLINE_DIR', 'hooks/TaskStart'],
])('%s honours %s', async ([agent, variable, path]) => {
  const [{ file }] = await placementsOf(agent, GONE, { env: { [variable]: '/else where' } });
  expect(file).toBe(join('/else where', path));
});

test("Gemini's time limit is in milliseconds", async () => {
  const [{ hooks }] = await placementsOf('gemini', GONE);
  expect(hooks.AfterTool.hooks[0].timeout).toBe(5000);
});

test("no permission hook is registered for Cursor's tools, nor a call's beginning for Cline", async () => {
  const [{ hooks }] = await placementsOf('cursor', GONE);
  expect(Object.keys(hooks).filter((event) => /^pre|^before|subagentStart/i.test(event))).toEqual([
    'beforeSubmitPrompt',
  ]);
  expect(JSON.stringify(hooks)).not.toContain('failClosed');
  expect(JSON.stringify(await placementsOf('cline', GONE))).not.toMatch(/preToolUse|before/i);
});

test("Cursor's installed prompt hook exits 0 and holds no prompt back", async () => {
  const box = sandbox();
  await install(box, 'cursor');
  const [{ command }] = JSON.parse(box.read(join(box.userHome, '.cursor/hooks.json'))).hooks.beforeSubmitPrompt;
  const input = JSON.stringify({
    hook_event_name: 'beforeSubmitPrompt',
    conversation_id: 'c',
    prompt: 'Run the tests.',
  });
  const { exitCode, stdout } = await execa(command, {
    shell: true,
    input,
    cwd: box.project,
    env: box.env,
    extendEnv: false,
  });
  expect([exitCode, JSON.parse(stdout)]).toEqual([0, {}]);
});

describe('with Node and the runtime gone', () => {
  test("Cursor's prompt hook still exits 0 and says nothing, so the prompt goes through", async () => {
    const [{ hooks }] = await placementsOf('cursor', GONE);
    expect(await execa('sh', ['-c', hooks.beforeSubmitPrompt.command], { input: '{}' })).toMatchObject({
      exitCode: 0,
      stdout: '',
    });
  });

  test("Copilot's preToolUse hook still exits 0, so the call is not denied", async () => {
    const [{ hooks }] = await placementsOf('copilot', GONE);
    expect(await execa('sh', ['-c', hooks.preToolUse.bash], { input: '{}' })).toMatchObject({
      exitCode: 0,
      stdout: '',
    });
  });

  test("OpenCode's plugin loads, and has no hooks", async () => {
    const [{ content }] = await placementsOf('opencode', GONE);
    const { default: plugin } = await import(pathToFileURL(sandbox().write('unloop.mjs', content)).href);
    expect([await plugin.server({}), await plugin.setup({})]).toEqual([{}, undefined]);
  });
});

describe("Cline's hook files", () => {
  const inHooks = (box, name) => join(box.userHome, '.cline/hooks', name);

  test("a user's own is never overwritten or removed, not even with --force", async () => {
    const box = sandbox();
    const own = box.write(inHooks(box, 'PostToolUse'), '#!/bin/sh\necho mine\n');
    await install(box, 'cline', '--force');
    expect(statSync(inHooks(box, 'PostToolUse.sh')).mode & 0o111).toBe(0o111);
    await uninstall(box, 'cline', '--force');
    expect(filesUnder(inHooks(box, ''))).toEqual([own]);
    expect(readFileSync(own, 'utf8')).toBe('#!/bin/sh\necho mine\n');
  });

  test('when every name is taken, all are kept and doctor says what to do', async () => {
    const box = sandbox();
    const files = ['PostToolUse', 'PostToolUse.sh'].map((name) => box.write(inHooks(box, name), 'echo mine\n'));
    await box.run(['install', '--with-hooks', '--yes', '--force', '--agent', 'cline']);
    expect(files.map(box.read)).toEqual(['echo mine\n', 'echo mine\n']);
    expect(await box.run(['doctor'])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('unloop hook cline'),
    });
  });

  test("they go in the editor extension's folder when there is one, and stay where they first went", async () => {
    const [first, second] = [sandbox(), sandbox()];
    await install(second, 'cline');
    for (const box of [first, second]) {
      mkdirSync(join(box.userHome, 'Documents/Cline'), { recursive: true });
      await install(box, 'cline');
    }
    const isInDocuments = (box) => existsSync(join(box.userHome, 'Documents/Cline/Hooks/PostToolUse'));
    expect([first, second].map(isInDocuments)).toEqual([true, false]);
  });

  test('a project whose .clinerules is a single file gets them in .cline', async () => {
    const box = sandbox();
    box.write('.clinerules', 'Be brief.\n');
    await install(box, 'cline', '--scope', 'project');
    expect(existsSync(join(box.project, '.cline/hooks/PostToolUse'))).toBe(true);
  });

  test('on macOS, Documents is left alone for a user who has no Cline', async () => {
    const box = sandbox();
    mkdirSync(join(box.userHome, 'Documents/Cline'), { recursive: true });
    const firstFile = async () => (await placementsOf('cline', GONE, { platform: 'darwin' }, box))[0].file;
    expect(await firstFile()).toBe(inHooks(box, 'TaskStart'));
    mkdirSync(join(box.userHome, '.cline'));
    expect(await firstFile()).toBe(join(box.userHome, 'Documents/Cline/Hooks/TaskStart'));
  });
});

describe('on Windows', () => {
  const firstOf = async (agent, launch = WINDOWS) => (await placementsOf(agent, launch, { platform: 'win32' }))[0];

  test('Gemini, Copilot and Cursor get a PowerShell line that cannot fail', async () => {
    expect((await firstOf('gemini')).hooks.BeforeTool.hooks[0].command).toBe(`${WINDOWS_CALL} gemini; exit 0`);
    expect((await firstOf('cursor')).hooks.postToolUse.command).toBe(`${WINDOWS_CALL} cursor; exit 0`);
    expect((await firstOf('copilot')).hooks.preToolUse).toEqual({
      type: 'command',
      powershell: `${WINDOWS_CALL} copilot preToolUse; exit 0`,
      timeoutSec: 5,
    });
  });

  test('Cline gets .ps1 scripts, which stay ASCII whatever the path', async () => {
    expect(await firstOf('cline')).toMatchObject({
      file: expect.stringMatching(/TaskStart\.ps1$/),
      content: expect.stringContaining(`\r\n${WINDOWS_CALL} cline; exit 0\r\n`),
    });
    const { content } = await firstOf('cline', { ...WINDOWS, entry: 'C:\\Users\\José\\unloop.cjs' });
    expect(content).toMatch(/^[ -~\r\n]+$/);
    expect(JSON.parse(`"${/Unescape\('(.*)'\)/.exec(content)[1]}"`)).toContain(
      "'C:\\Users\\José\\unloop.cjs' hook cline",
    );
  });

  test("OpenCode's plugin starts Node with no shell between", async () => {
    expect((await firstOf('opencode')).content).toContain(
      JSON.stringify([WINDOWS.node, '--max-semi-space-size=1', WINDOWS.entry, 'serve']),
    );
  });
});
