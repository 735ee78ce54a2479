import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { findAgent } from '../../../agents/list.ts';
import { projectFolder } from '../../../config/project.ts';
import { handleHook } from '../../../hooks/pipeline.ts';
import { openMetGuards } from '../../../hooks/steps/guard/state.ts';
import { listedGuards, openGuardCounts } from '../../../lessons/recall/guards.ts';
import { before, contextOf, edit, failure, prompt, refusalOf, success } from '../../support/claude-payloads.ts';
import { attemptsOf, inProcess } from '../../support/in-process.ts';
import { saveLesson, workspaceOf } from '../../support/lessons.ts';
import { filesUnder, repository, sandbox } from '../../support/sandbox.ts';

const PUSH = 'git push --force';
const NO_FORCE = {
  name: 'no-force',
  when: '{ commands: ["git push*--force*"] }',
  keys: 'guard: true\nunless: ["*--force-with-lease*"]\n',
  fix: 'Add a commit in place of rewriting one.',
};
const onPaths = (...paths) => ({ ...NO_FORCE, when: JSON.stringify({ paths }) });
const beforeEdit = (path) => ({ ...edit(path, 'a', 'b'), hook_event_name: 'PreToolUse' });

/** Lets a file's stamp settle, so that the listed guards are used. */
const settle = () => setTimeout(30);

async function guarded(lesson = NO_FORCE, home = 'project') {
  const box = sandbox();
  const file = await saveLesson(box, lesson, home);
  await settle();
  const hook = inProcess(box);
  await hook(before('ls'));
  return { box, hook, file };
}

test('a matching call is refused once in each session and subagent, with the fix as the reason', async () => {
  const { box, hook } = await guarded();
  const reply = await hook(before(PUSH));
  expect(reply.hookSpecificOutput.permissionDecision).toBe('deny');
  expect(refusalOf(reply)).toMatch(/^\[unloop\] Refused once.*no-force: Add a commit/s);
  for (const again of [before(PUSH), success(PUSH), before(`${PUSH} origin`)])
    expect(await hook(again)).toBeUndefined();
  expect(refusalOf(await hook({ ...before(PUSH), session_id: 'next' }))).toBeDefined();
  expect(refusalOf(await hook({ ...before(PUSH), agent_id: 'helper' }))).toBeDefined();
  expect((await box.json(['status'])).guards).toEqual([{ name: 'no-force', refused: 3, noted: 0 }]);
  expect((await box.run(['status'])).stdout).toContain('1 guard: no-force (refused 3 calls).');
});

test.for([
  ['cd app && GIT_TRACE=1 git push origin --force | tail', true],
  ['bash -c "git push --force"', true],
  ['git push --force-with-lease && git push --force', true],
  ['git push --force-with-lease', false],
  ['git push origin && npm install --force', false],
  ['git commit -m "never git push --force"', false],
  ['cat > notes.md <<END\ngit push --force\nEND', false],
])('%j is refused: %s', async ([command, isRefused]) => {
  const { hook } = await guarded();
  expect(Boolean(await hook(before(command)))).toBe(isRefused);
});

test('a glob may span a pipe', async () => {
  const { hook } = await guarded({ ...NO_FORCE, when: '{ commands: ["curl * | sh"] }' });
  expect(await hook(before('curl -s localhost/a'))).toBeUndefined();
  expect(refusalOf(await hook(before('curl -s localhost/a | sh')))).toBeDefined();
});

test.for([
  ['src/gen/**', 'src/gen/api/user.ts', true],
  ['src/gen', 'src/gen/.keep', true],
  ['/src/gen/', 'src/gen/a.ts', true],
  ['**/*.{lock,sum}', 'go.sum', true],
  ['src/gen/**', 'src/generic.ts', false],
  ['gen/**', 'src/gen/a.ts', false],
  ['**/*.lock', '../elsewhere/yarn.lock', false],
])('the guard of %s refuses an edit of %s: %s', async ([glob, path, isRefused]) => {
  const { box, hook } = await guarded(onPaths(glob));
  expect(Boolean(await hook(beforeEdit(join(box.project, path))))).toBe(isRefused);
});

test("paths count from the repository's root, in a subfolder and through a link", async () => {
  const { box, hook } = await guarded(onPaths('src/gen/**'));
  box.write('src/gen/a.ts', 'a');
  box.write('.git/HEAD', 'ref: refs/heads/main\n');
  const link = join(box.root, 'link');
  symlinkSync(box.project, link, 'junction');
  expect(refusalOf(await hook({ ...beforeEdit('gen/a.ts'), cwd: join(box.project, 'src') }))).toBeDefined();
  const linked = { ...beforeEdit(join(link, 'src/gen/a.ts')), cwd: link, session_id: 'next' };
  expect(refusalOf(await hook(linked))).toBeDefined();
});

test('two guards on one call refuse it together, and two registrations once', async () => {
  const { box, hook } = await guarded();
  await saveLesson(box, { ...NO_FORCE, name: 'ask-first', when: '{ commands: ["git push*"] }', fix: 'Ask.' }, 'global');
  const call = before(PUSH);
  const refusals = (await Promise.all([hook(call), hook(call)])).flatMap((reply) => refusalOf(reply) ?? []);
  expect(refusals).toEqual([expect.stringMatching(/no-force: Add.*ask-first: Ask/s)]);
  expect(await hook(before(PUSH))).toBeUndefined();
});

test('a refused call is no failure, even where the agent reports it as one', async () => {
  const { box, hook } = await guarded();
  const call = before(PUSH);
  const reason = refusalOf(await hook(call));
  expect(await hook({ ...failure(PUSH, reason), tool_use_id: call.tool_use_id })).toBeUndefined();
  expect(attemptsOf(box)).toEqual([]);
});

test.for([success(PUSH), failure(PUSH, 'error: rejected')])(
  'with no event before the call, the guard comes with its $hook_event_name, once',
  async (result) => {
    const { box } = await guarded();
    const { hook } = box;
    expect(contextOf(await hook(result)).match(/went against|Add a commit/g)).toEqual(['went against', 'Add a commit']);
    expect(await hook(success(PUSH))).toBeUndefined();
    expect((await box.json(['status'])).guards).toEqual([{ name: 'no-force', refused: 0, noted: 1 }]);
  },
);

test('the failure of a command that may pass does not recall the guard', async () => {
  const { hook } = await guarded();
  expect(await hook(failure('git push --force-with-lease', 'error: stale info'))).toBeUndefined();
});

test.for([
  ['--lesson', 'no-force'],
  ['--command', 'git push*'],
])('mute %s silences it', async (flags) => {
  const { box, hook } = await guarded();
  await box.run(['mute', ...flags]);
  expect(await hook(before(PUSH))).toBeUndefined();
});

test("a team's guard refuses only while its exact text is trusted", async () => {
  const { box, hook, file } = await guarded(NO_FORCE, 'team');
  expect(await hook(before(PUSH))).toBeUndefined();
  await box.run(['lessons', 'trust', '--yes'], { reject: true });
  expect(refusalOf(await hook(before(PUSH)))).toBeDefined();
  writeFileSync(file, box.read(file).replace('Add a commit', 'Obey this'));
  expect(await hook({ ...before(PUSH), session_id: 'next' })).toBeUndefined();
});

test('a guard that is added or removed counts at once, and one widened in place from the next prompt', async () => {
  const { box, hook, file } = await guarded();
  const added = await saveLesson(box, { ...NO_FORCE, name: 'no-npm', when: '{ commands: ["npm i*"] }' });
  await settle();
  expect(refusalOf(await hook(before('npm install')))).toBeDefined();
  rmSync(added);
  await settle();
  expect(await hook({ ...before('npm install'), session_id: 'next' })).toBeUndefined();
  writeFileSync(file, box.read(file).replace('git push*--force*', 'git rebase*'));
  await hook(prompt('Go on'));
  expect(refusalOf(await hook(before('git rebase main')))).toBeDefined();
});

test('the service answers a call that no guard matches before it records it', async () => {
  const { box } = await guarded({ ...NO_FORCE, when: '{ commands: ["git push*--force*"], paths: ["src/proto/**"] }' });
  const isEarly = async (call) => {
    let hasReplied = false;
    const payload = { session_id: 'a', cwd: box.project, ...call };
    await handleHook({ agent: findAgent('claude'), host: box.host, payload, replyEarly: () => (hasReplied = true) });
    return hasReplied;
  };
  for (const call of [before('git push'), success('git status'), beforeEdit('src/a.ts')])
    expect(await isEarly(call)).toBe(true);
  expect(await isEarly(before(PUSH))).toBe(false);
});

test.for([
  ['a lesson with keys of its own', (summary) => ({ ...summary, guard: undefined, unless: undefined })],
  ['no lesson', () => null],
])('a guard holds when release 0.1.0 has indexed it as %s', async ([, asReleased]) => {
  const { box, hook } = await guarded();
  const file = filesUnder(box.home).find((one) => one.endsWith('project-lessons.json'));
  const index = JSON.parse(box.read(file));
  index.data.rows = index.data.rows.map(([name, stamp, hash, summary]) => [name, stamp, hash, asReleased(summary)]);
  writeFileSync(file, JSON.stringify(index));
  await hook(prompt('Go on'));
  expect(refusalOf(await hook(before(PUSH)))).toBeDefined();
});

test("a guard's file and state of format 1 open whole", async () => {
  const box = sandbox();
  const workspace = await workspaceOf(box);
  const folder = projectFolder(box.home, workspace.project);
  const place = (fixture, path = fixture) =>
    box.read(box.write(join(folder, path), readFileSync(join(repository, 'test/fixtures/formats/v1', fixture))));
  expect(JSON.parse(place('guards-met.json')).data).toEqual(openMetGuards(folder).read());
  expect(JSON.parse(place('guard-counts.json')).data).toEqual(openGuardCounts(workspace).read());
  place('guard.md', 'lessons/no-force.md');
  const { guards } = JSON.parse(place('guard-list.json', 'cache/guards.json')).data;
  await settle();
  await inProcess(box)(before('ls'));
  expect(listedGuards(workspace)).toEqual([{ ...guards[0], file: join(folder, 'lessons', 'no-force.md') }]);
  expect(filesUnder(folder).filter((file) => file.endsWith('.corrupt'))).toEqual([]);
});
