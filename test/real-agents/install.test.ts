import { appendFileSync, cpSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { listHooks } from '../../agents/codex/trust.ts';
import { bin, sandbox } from '../support/sandbox.ts';
import { claude, codex, environmentOf, runSession, shell, times } from './harness/index.ts';

const install = (box, agent, ...flags) =>
  box.run(['install', '--with-hooks', '--agent', agent, '--yes', ...flags], { reject: true });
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

test('Claude Code finds the service of a project install made in a linked worktree', async () => {
  const box = sandbox();
  const tree = join(box.root, 'tree');
  const git = execa({ cwd: box.project, env: box.env, extendEnv: false });
  await git`git -c user.name=test -c user.email=test@example.com commit --allow-empty -m first`;
  await git`git worktree add ${tree}`;
  await box.run(['install', '--with-hooks', '--agent', 'claude', '--scope', 'project', '--yes'], { cwd: tree });
  expect((await runSession(claude, { ...box, project: tree }, loop)).notes[2]).toMatch(/different hypothesis/);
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
