import { appendFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { examine } from '../../setup/check/doctor.ts';
import { findRegistered, registrationProblems } from '../../setup/check/registration.ts';
import { logError } from '../../store/error-log.ts';
import { failure } from '../support/claude-payloads.ts';
import { user } from './user.ts';

async function installed(wishes) {
  const me = user();
  await me.install({ agents: ['claude'], transport: 'command', ...wishes });
  return { ...me, runtime: join(me.home, 'runtime', readdirSync(join(me.home, 'runtime'))[0]) };
}

/** What is not ok, one line each. All of it must come with a remedy. */
async function complaints(me) {
  const findings = (await examine(await me.workspace())).filter(({ level }) => level !== 'ok');
  for (const { remedy } of findings) expect(remedy).toBeTruthy();
  return findings.map(({ level, check, message }) => `${level} ${check}: ${message}`).join('\n');
}

const editSettings = (me, change) => {
  const settings = me.settings('.claude/settings.json');
  change(settings);
  me.save('.claude/settings.json', JSON.stringify(settings));
};

test('a working install has no complaint once an event has been seen, even with a longer timeout', async () => {
  const me = await installed({ transport: 'service' });
  me.agentVersion('claude', '2.1.358 (Claude Code)');
  expect(await complaints(me)).toBe('warning last event: none seen lately');
  await me.hook(failure('make', 'no rule'));
  editSettings(me, ({ hooks }) => Object.assign(hooks.Stop[0].hooks[0], { timeout: 30 }));
  expect(await complaints(me)).toBe('');
  expect(await registrationProblems(await findRegistered(await me.workspace()))).toEqual([]);
});

test('the sign-in variables that Codex is told to pass on are no fault, with a reviewer or without', async () => {
  const me = user();
  const problems = async () => registrationProblems(await findRegistered(await me.workspace()));
  me.configure({ reviewer: { backend: 'codex' } });
  await me.install({ agents: ['codex'], transport: 'service' });
  expect(me.text('.codex/config.toml')).toContain('OPENAI_API_KEY');
  expect(await problems()).toEqual([]);
  // Release 0.1.0 named them whatever the config said.
  me.configure({});
  expect(await problems()).toEqual([]);
  me.save('.codex/config.toml', me.text('.codex/config.toml').replace('UNLOOP_HOME', 'OTHER'));
  expect(await problems()).toEqual([expect.stringContaining('service is missing or changed')]);
});

test('Codex needs a reinstall once a reviewer is turned on, and again when it is given a variable', async () => {
  const me = await installed({ agents: ['codex'], transport: 'service' });
  const warning = "warning registration: the reviewer's sign-in variables are not passed on";
  for (const reviewer of [{ backend: 'codex' }, { backend: 'codex', env: ['MY_PROXY_KEY'] }]) {
    expect(await complaints(me)).not.toContain(warning);
    me.configure({ reviewer });
    expect(await complaints(me)).toContain(warning);
    await me.install({ agents: ['codex'], transport: 'service' });
  }
  expect(await complaints(me)).not.toContain(warning);
});

test.for([
  ['a removed hook', (me) => editSettings(me, ({ hooks }) => delete hooks.PostToolBatch), /no hook for PostToolBatch/],
  [
    'a doubled hook',
    (me) => editSettings(me, ({ hooks }) => hooks.Stop.push(hooks.Stop[0])),
    /Stop is registered twice/,
  ],
  [
    'another Node',
    (me) =>
      editSettings(me, ({ hooks }) =>
        Object.assign(hooks.SessionEnd[0].hooks[0], { command: '/gone/node unloop.cjs hook claude' }),
      ),
    /SessionEnd no longer/,
  ],
  ['a removed service', (me) => me.save('.claude.json', '{}'), /service is missing/],
  ['broken settings', (me) => me.save('.claude/settings.json', '{\n{'), /line 2 is not valid JSON/],
  ['a deleted runtime', (me) => rmSync(me.runtime, { recursive: true }), /unloop.cjs is gone/],
  ['a deleted home', (me) => rmSync(me.home, { recursive: true }), /not installed from this/],
])('%s is reported with the command that mends it, also without starting a process', async ([name, damage, report]) => {
  const me = await installed({ transport: 'service' });
  damage(me);
  const problems = await registrationProblems(await findRegistered(await me.workspace()));
  expect(problems).toEqual([expect.stringMatching(report)]);
  expect(problems[0]).toContain('unloop install --with-hooks --agent claude');
  if (name === 'broken settings') return;
  await me.install({ agents: ['claude'] });
  expect(await registrationProblems(await findRegistered(await me.workspace()))).toEqual([]);
});

test('a damaged runtime fails the self-test, and an install repairs it', async () => {
  const me = await installed();
  writeFileSync(join(me.runtime, 'hook.cjs'), '');
  expect(await complaints(me)).toMatch(/problem runtime: .* is damaged\nproblem self-test: the hook gave no reminder/);
  await me.install({ agents: ['claude'] });
  expect(await complaints(me)).not.toContain('problem');
});

test('a Node that is gone, or too old, is a problem', async () => {
  const me = await installed();
  const record = join(me.home, 'install.json');
  const { node } = me.settings('.unloop/install.json').data.parts.find(({ launch }) => launch).launch;
  writeFileSync(record, me.read(record).replaceAll(node, me.at('node')));
  expect(await complaints(me)).toMatch(/problem node: .*node is gone/);
  me.program('node', 'echo v18.0.0');
  expect(await complaints(me)).toMatch(/problem node: .* is 18.0.0, older than 20.19/);
});

test('a second scope, a plugin, and hooks that are turned off are all noticed', async () => {
  const me = await installed();
  await me.install({ agents: ['claude'], scope: 'project', transport: 'command' });
  editSettings(me, (settings) =>
    Object.assign(settings, { disableAllHooks: true, enabledPlugins: { 'unloop@local': true } }),
  );
  const report = await complaints(me);
  expect(report).toContain('at user scope and at project scope and as a plugin');
  expect(report).toContain('problem registration: all hooks are turned off');
});

test('a plugin alone counts as installed, if it finds a Node; an install beside it is reported', async () => {
  const me = user();
  me.save('.codex/config.toml', '[plugins."unloop@unloop"]\nenabled = true\n');
  expect(await complaints(me)).toContain('problem node: the plugin finds none on PATH');
  me.program('bin/node', `exec '${process.execPath}' "$@"`);
  me.env.PATH = me.at('bin');
  expect(await complaints(me)).not.toContain('problem');
  expect(await registrationProblems(await findRegistered(await me.workspace()))).toEqual([]);

  const { stderr } = await me.run(['install', '--with-hooks', '--agent', 'codex', '--yes']);
  expect(stderr).toContain('Codex already has unloop as a plugin');
  expect(await registrationProblems(await findRegistered(await me.workspace()))).toEqual([
    expect.stringMatching(/^Codex: registered twice, at user scope and as a plugin.*--uninstall/),
  ]);
});

test('a bad config, set-aside state and logged errors are reported, with nothing installed too', async () => {
  const me = user();
  me.configure({ capture: 'always' });
  me.save('.unloop/key.json.corrupt', '{');
  for (const _ of [1, 2]) logError(me.home, 'recall', new TypeError('a canary'));
  appendFileSync(join(me.home, 'errors.log'), '{"cut');
  expect((await complaints(me)).split('\n')).toEqual([
    expect.stringMatching(/^problem config: .*config.json: capture/),
    expect.stringMatching(/^warning state: 1 garbled file .*key.json.corrupt/),
    'warning errors: 2 errors logged, the last just now: TypeError in recall (2)',
    'problem registration: no agent has hooks installed',
  ]);
});

test.for(['file', 'file/below'])('a home at %s cannot be written, and that is a problem', async (path) => {
  const me = user({ env: ({ userHome }) => ({ UNLOOP_HOME: join(userHome, path) }) });
  me.save('file', '');
  expect(await complaints(me)).toMatch(/problem home: cannot write to .* \((?:ENOTDIR|.*file is not a folder)\)/);
});

test("Codex's trust is left open when Codex is absent or does not answer", async () => {
  const me = await installed({ agents: ['codex'] });
  expect(await complaints(me)).toContain('warning trust: not checked: codex is not on PATH');
  me.program('tools/codex', 'exit 2');
  me.env.PATH = me.at('tools');
  expect(await complaints(me)).toContain('warning trust: not checked: `codex app-server`');
});

test.for(['#!/no/such/shell', '#!/dev/null/below-a-file', '#!/dev/null'])(
  'a codex that starts with %s cannot be started, and doctor still reports',
  async (line) => {
    const me = await installed({ agents: ['codex'] });
    writeFileSync(me.agentVersion('codex', ''), `${line}\n`);
    const { checks } = await me.json(['doctor']);
    expect(checks.filter(({ level }) => level !== 'ok').map(({ check }) => check)).toEqual([
      'version',
      'trust',
      'last event',
    ]);
  },
);

test('status too knows when the agent has turned all hooks off', async () => {
  const me = await installed();
  editSettings(me, (settings) => Object.assign(settings, { disableAllHooks: true }));
  expect(await registrationProblems(await findRegistered(await me.workspace()))).toEqual([
    expect.stringContaining('disableAllHooks'),
  ]);
});
