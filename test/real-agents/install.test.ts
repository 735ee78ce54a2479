import { appendFileSync, cpSync, existsSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { autoMemoryFolder } from '../../agents/claude/memory.ts';
import { listHooks } from '../../agents/codex/trust.ts';
import { findProject } from '../../config/project.ts';
import { checkouts } from '../support/checkouts.ts';
import { bin, sandbox } from '../support/sandbox.ts';
import {
  claude,
  codex,
  environmentOf,
  OLD_CLAUDE_FOLDER,
  oldClaude,
  runSession,
  shell,
  times,
} from './harness/index.ts';

const install = (box, agent, ...flags) =>
  box.run(['install', '--with-hooks', '--agent', agent, '--yes', ...flags], {
    cwd: box.project,
    env: environmentOf(box),
    reject: true,
  });
const trustProject = (box) =>
  box.write(
    join(box.userHome, '.codex/config.toml'),
    `[projects.${JSON.stringify(box.project)}]\ntrust_level = "trusted"\n`,
  );
const loop = times(2, shell('node nope.js'));

test.for([claude, codex])('$name gets a reminder from an install at project scope', async (driver) => {
  const box = sandbox();
  trustProject(box);
  await install(box, driver.id, '--scope', 'project');
  expect((await runSession(driver, box, loop)).notes[2]).toMatch(/different hypothesis/);
});

test.for(Object.keys(checkouts))(
  'in a %s, both agents find a project install, and Claude Code its memory',
  async (kind) => {
    const main = sandbox();
    const box = { ...main, project: checkouts[kind](main) };
    trustProject(box);
    await install(box, 'claude,codex', '--scope', 'project');
    box.write(join(autoMemoryFolder(box.host, findProject(box.project)), 'MEMORY.md'), '- The canary is yellow\n');
    const session = await runSession(claude, box, loop);
    expect(session.requests[0].text).toContain('The canary is yellow');
    expect(session.notes[2]).toMatch(/different hypothesis/);
    expect((await runSession(codex, box, loop)).notes[2]).toMatch(/different hypothesis/);
  },
);

test('an old Claude Code keeps its deny rule and gets reminders; doctor sees the install that would void the rule', async () => {
  const box = sandbox();
  const env = { PATH: OLD_CLAUDE_FOLDER };
  const isDenied = (file) => !existsSync(join(box.project, file));
  box.write(join(box.userHome, '.claude/settings.json'), '{ "permissions": { "deny": ["Bash(touch:*)"] } }');

  await install(box, 'claude');
  await runSession(oldClaude, box, [shell('touch under-the-service')]);
  expect(isDenied('under-the-service')).toBe(false);
  expect((await box.json(['doctor'], { env })).checks).toContainEqual(
    expect.objectContaining({
      check: 'version',
      level: 'problem',
      remedy: expect.stringContaining('--transport command'),
    }),
  );

  await box.run(['install', '--with-hooks', '--agent', 'claude', '--yes'], { env, reject: true });
  const { notes } = await runSession(oldClaude, box, [...loop, shell('touch forbidden')]);
  expect(isDenied('forbidden')).toBe(true);
  expect(notes[2]).toMatch(/different hypothesis/);
  expect((await box.json(['doctor'], { env })).ok).toBe(true);
});

test('doctor fails after a session that was started without the service, and its remedy works', async () => {
  const box = sandbox();
  const doctor = () => box.json(['doctor'], { env: environmentOf(box) });
  const strict = { args: ['--strict-mcp-config'] };
  await install(box, 'claude');
  await runSession(claude, box, loop, strict);
  expect((await doctor()).checks.filter(({ level }) => level === 'problem')).toEqual([
    expect.objectContaining({ check: 'tool events', remedy: expect.stringContaining('--transport command') }),
  ]);

  await install(box, 'claude', '--transport', 'command');
  expect((await runSession(claude, box, loop, strict)).notes[2]).toMatch(/different hypothesis/);
  expect((await doctor()).ok).toBe(true);
});

test('Codex reaches the service when a session has no transcript', async () => {
  const box = sandbox();
  await install(box, 'codex');
  await runSession(codex, box, loop, { args: ['--ephemeral'] });
  expect((await box.json(['status'])).attempts).toBe(2);
});

test.for([
  [claude, 'service'],
  [claude, 'command'],
  [codex, 'service'],
  [codex, 'command'],
])('a deleted runtime blocks no call (%#)', async ([driver, transport]) => {
  const box = sandbox();
  await install(box, driver.id, '--transport', transport);
  rmSync(box.home, { recursive: true });
  await runSession(driver, box, [shell('echo ran > proof')]);
  expect(box.read('proof')).toBe('ran\n');
});

test("doctor reads Codex's trust, which an upgrade makes lapse for every hook", async () => {
  const box = sandbox();
  const env = environmentOf(box);
  const trust = async () => (await box.json(['doctor'], { env })).checks.find(({ check }) => check === 'trust');
  await install(box, 'codex');
  expect(await trust()).toMatchObject({ level: 'problem', message: expect.stringContaining('skips 7 of') });

  const { hooks, warnings } = await listHooks({ host: { ...box.host, env }, project: { root: box.project } }, 'codex');
  expect(warnings).toEqual([]);
  for (const { key, currentHash } of hooks) {
    const state = `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
    appendFileSync(join(box.userHome, '.codex/config.toml'), state);
  }
  expect(await trust()).toMatchObject({ level: 'ok' });

  const newer = join(box.root, 'newer');
  cpSync(dirname(bin), newer, { recursive: true });
  appendFileSync(join(newer, 'unloop.cjs'), '// newer\n');
  await execa(process.execPath, [join(newer, 'unloop.cjs'), 'install', '--with-hooks', '--agent', 'codex', '--yes'], {
    cwd: box.project,
    env,
    extendEnv: false,
  });
  expect(await trust()).toMatchObject({ level: 'problem', message: expect.stringContaining('skips 7 of') });
});
