import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder, repository, sandbox } from '../support/sandbox.ts';
import { claude, codex, environmentOf, mcp, runProgram, runSession, say, shell, times } from './harness/index.ts';
import { addLesson, callsRecorded, install, REMINDER } from './installed.ts';

const loop = times(2, shell('node nope.js'));
const skills = readdirSync(join(repository, 'skills')).filter((name) => name !== 'commands');

async function succeed(driver, box, ...args) {
  const { exitCode, stdout, stderr } = await runProgram(driver.program, box, args);
  expect(exitCode, stdout + stderr).toBe(0);
}

/** A user who has the built package, and has added its plugin to one agent. */
async function withPlugin(driver) {
  const box = sandbox();
  const folder = join(box.root, 'package');
  for (const name of ['.claude-plugin', 'dist'])
    cpSync(join(repository, name), join(folder, name), { recursive: true });
  await succeed(driver, box, 'plugin', 'marketplace', 'add', folder);
  await succeed(driver, box, 'plugin', driver === claude ? 'install' : 'add', 'unloop@unloop');
  const places = [folder, ...['cache', 'data'].map((name) => join(box.userHome, `.${driver.id}/plugins`, name))];
  // Claude Code itself marks a plugin that a session is using.
  const files = () =>
    places.flatMap((place) => (existsSync(place) ? filesUnder(place) : [])).filter((file) => !file.includes('.in_use'));
  return { ...box, pluginFiles: () => Object.fromEntries(files().map((file) => [file, readFileSync(file, 'latin1')])) };
}

test.for(['.', 'dist'])('claude plugin validate --strict accepts %s', async (folder) => {
  await succeed(claude, sandbox(), 'plugin', 'validate', '--strict', join(repository, folder));
});

test.for([claude, codex])(
  '$name gets the brief, skills and a reminder from the plugin, which stays untouched',
  async (driver) => {
    const box = await withPlugin(driver);
    await addLesson(box, 'always');
    const before = box.pluginFiles();
    const { notes, requests } = await runSession(driver, box, loop);
    expect(notes[0]).toContain('widget');
    expect(notes[2]).toMatch(REMINDER);
    for (const skill of skills) expect(requests[0].text).toContain(`unloop:${skill}`);
    expect(box.pluginFiles()).toEqual(before);

    const { checks } = await box.json(['doctor'], { env: environmentOf(box) });
    const faults = checks.filter(({ agent, level }) => agent === driver.id && level !== 'ok');
    expect(faults.map(({ check }) => check)).toEqual(driver === codex ? ['trust'] : []);
  },
);

test.for([
  [claude, 'plugin_unloop_unloop'],
  [codex, 'unloop'],
])("the plugin's tools see the session's project (%#)", async ([driver, server]) => {
  const box = await withPlugin(driver);
  await addLesson(box);
  const args = driver === claude ? [`--allowedTools=mcp__${server}`] : [];
  const { requests } = await runSession(driver, box, [mcp(server, 'search_lessons', { query: 'widget' })], { args });
  expect(requests[1].text).toContain('WIDGET_HOME=vendor');
});

test.for([claude, codex])('$name with both the plugin and an install hears each note once', async (driver) => {
  const box = await withPlugin(driver);
  await install(box, driver.id);
  await addLesson(box, 'always');
  const { notes } = await runSession(driver, box, loop);
  expect(notes.map((note) => note.split('[unloop] ').length - 1)).toEqual([1, 0, 1]);
  expect(await callsRecorded(box)).toBe(2);
  const { checks } = await box.json(['doctor']);
  expect(checks).toContainEqual(expect.objectContaining({ agent: driver.id, check: 'double' }));
});

test("the plugin's slash command says how to run a CLI that is not on PATH", async () => {
  const box = await withPlugin(claude);
  const runAsTold = ({ text }) => shell(`${/run `(node ".*unloop\.cjs")`/.exec(text)[1]} status --json`);
  const { requests } = await runSession(claude, box, [runAsTold], { prompt: '/unloop:status' });
  expect(requests[1].text).toMatch(/"attempts": ?\d/);
});

test('Claude Code decodes the trigger phrases of a locale', async () => {
  const box = sandbox();
  await install(box, 'claude', '--locale', 'zh');
  expect((await runSession(claude, box, [say('hello')])).requests[0].text).toContain('还是同样的错误');
});
