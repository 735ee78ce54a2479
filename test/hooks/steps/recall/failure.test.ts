import { existsSync, readFileSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { findAgent } from '../../../../agents/list.ts';
import { openMutes } from '../../../../hooks/mutes.ts';
import { handleHook } from '../../../../hooks/pipeline.ts';
import { listLessons } from '../../../../lessons/file/library.ts';
import { isDoubtful, readUsage } from '../../../../lessons/recall/usage.ts';
import {
  before,
  contextOf,
  edit,
  failure,
  refusalOf,
  sessionStart,
  success,
} from '../../../support/claude-payloads.ts';
import { inProcess } from '../../../support/in-process.ts';
import { JEST_ERROR, lessonText, saveLesson, workspaceOf } from '../../../support/lessons.ts';
import { filesUnder, sandbox } from '../../../support/sandbox.ts';

const jest = (command = 'npx jest a.test.js') => failure(command, JEST_ERROR);
const FIXED = 'BABEL_ENV=test npx jest a.test.js';
const IDENTITY = { when: '{ errors: [who you are] }', fix: 'Run `git config user.email EMAIL`, then `git commit`.' };
const commit = () => failure('git commit -m x', '*** Please tell me who you are.', 128);

async function withLesson(parts = {}) {
  const box = sandbox();
  const file = await saveLesson(box, parts);
  const send = inProcess(box);
  const workspace = await workspaceOf(box);
  const lesson = () => listLessons(workspace).lessons[0];
  const told = async (payload) => contextOf(await send(payload)) ?? '';
  const play = async (...payloads) => {
    for (const payload of payloads) await send(payload);
    return readUsage(workspace, lesson());
  };
  return { box, file, send, told, play, workspace, lesson };
}

test('the first matching failure carries the fix, its source and its date', async () => {
  const { box } = await withLesson();
  expect(contextOf(await box.hook(jest()))).toMatch(/^\[unloop\] .*this project; verified 2026-06-01.*BABEL_ENV=test/s);
});

test('both lists must match, whatever the colour, case and spacing', async () => {
  const { told } = await withLesson();
  expect(await told(failure('node a.js', JEST_ERROR))).toBe('');
  expect(await told(failure('npx jest', 'expected 1 to be 2'))).toBe('');
  expect(await told(success('npx jest --help', JEST_ERROR))).toBe('');
  const output = 'cannot use \u001b[31mIMPORT\u001b[0m\n   statement outside a module';
  expect(await told(failure('cd web && npx jest', output))).toContain('BABEL_ENV');
});

test('a failure behind a pipe is matched', async () => {
  const { told } = await withLesson();
  expect(await told(success('npx jest | tail', `FAIL a.test.js\n${JEST_ERROR}`))).toContain('BABEL_ENV');
});

test('a lesson comes once a session, and again after compaction or a retry that ignores it', async () => {
  const { told } = await withLesson();
  await told(jest());
  expect(await told(jest('npx jest b.test.js'))).not.toContain('BABEL_ENV');
  expect(await told(jest('npx jest b.test.js'))).toMatch(/did not follow.*BABEL_ENV/s);
  await told(sessionStart('compact'));
  expect(await told(jest('npx jest c.test.js'))).toContain('BABEL_ENV');
  expect(await told({ ...jest(), agent_id: 'helper' })).toContain('BABEL_ENV');
});

test('the two most specific lessons share 1,200 characters', async () => {
  const { box, told } = await withLesson({ fix: 'long '.repeat(900) });
  await saveLesson(box, { name: 'a-vague', when: '{ commands: ["*jest*"] }' });
  await saveLesson(
    box,
    { name: 'b-error', when: '{ errors: [import statement] }', fix: 'wide '.repeat(900) },
    'global',
  );
  const text = await told(jest());
  expect(text.match(/(?<=Lesson )\S+/g)).toEqual(['jest-needs-babel-env', 'b-error']);
  expect(text).toMatch(/long long.*lessons show jest-needs-babel-env.*wide wide/s);
  expect(text.length).toBe(1200);
});

test('a muted lesson leaves its place to another, and a muted command gets none', async () => {
  const { box, told, workspace } = await withLesson();
  box.configure({ recall: { maxLessons: 1 } });
  await saveLesson(box, { name: 'other', when: '{ commands: ["*jest*"] }' });
  openMutes(workspace).update((mutes) =>
    Object.assign(mutes, { lessons: ['jest-needs-babel-env'], commands: ['yarn *'] }),
  );
  expect(await told(jest('yarn jest'))).toBe('');
  expect(await told(jest())).toContain('Lesson other');
});

test('a hand edit counts from the next call, and its secrets stay out of the note', async () => {
  const { box, file, told } = await withLesson({ when: '{ errors: [old phrase] }' });
  // The index trusts a file's stat only once its ctime, which cannot be set, is a clock tick old.
  await setTimeout(30);
  expect(await told(failure('make', 'new phrase'))).toBe('');
  box.write(file, lessonText({ when: '{ errors: [new phrase] }', fix: 'DB_PASS=swordfish make' }));
  expect(await told(failure('make all', 'new phrase'))).toContain('Fix: DB_PASS=[redacted] make');
});

test.for([
  ['its error, in other case and spacing', '{ errors: ["No  Emulator"] }', failure('make', 'no\n\u001b[1mEMULATOR')],
  ['its second error', '{ commands: ["make*"], errors: [one thing, no emulator] }', failure('make', 'no emulator')],
  ['its command alone', '{ commands: ["bin/up", "*make it*"] }', failure('cd a && make it', 'odd')],
])('after a failure that matched nothing, a lesson is still found by %s', async ([, when, matching]) => {
  const { box, told } = await withLesson({ when });
  await setTimeout(30);
  expect(await told(failure('ninja', 'nothing known'))).toBe('');
  expect(filesUnder(box.home).filter((path) => path.endsWith('project-keywords.json'))).toHaveLength(1);
  expect(await told(matching)).toContain('BABEL_ENV');
});

test('a failure with no keyword of any lesson leaves the index unread, until a lesson is added', async () => {
  const { box, told } = await withLesson();
  await setTimeout(30);
  await told(failure('ninja', 'nothing known'));
  const index = filesUnder(box.home).find((path) => path.endsWith('project-lessons.json'));
  rmSync(index);
  expect([await told(commit()), existsSync(index)]).toEqual(['', false]);
  await saveLesson(box, { ...IDENTITY, name: 'identity' });
  await setTimeout(30);
  expect(await told(commit())).toContain('git config');
});

test('a bad file or a garbled index hides no lesson', async () => {
  const { box, file, told } = await withLesson();
  box.write(file.replace('jest-needs', 'a-broken'), '---\nname: [\n');
  await told(failure('make', 'nothing known'));
  const index = filesUnder(box.home).find((path) => path.endsWith('project-lessons.json'));
  box.write(index, readFileSync(index, 'utf8').replace('"when"', '"what"'));
  expect(await told(jest())).toContain('BABEL_ENV');
});

test('a lesson and a brief wait for an event that reaches the model', async () => {
  const { box, told } = await withLesson();
  await saveLesson(box, { name: 'use-pnpm', when: 'always', fix: 'Use pnpm.' });
  const agent = { ...findAgent('claude'), reachesModel: () => false };
  for (const payload of [sessionStart(), jest()]) {
    await handleHook({ agent, host: box.host, payload: { session_id: 'session-1', cwd: box.project, ...payload } });
  }
  expect(await told(success('ls'))).toMatch(/Use pnpm.*BABEL_ENV/s);
  expect(await told(success('ls'))).toBe('');
});

test('block mode refuses the unchanged retry with the lesson, and lets the fix through', async () => {
  const { box, send } = await withLesson();
  await send(jest());
  expect(await send(before('npx jest a.test.js'))).toBeUndefined();
  box.configure({ mode: 'block' });
  expect(refusalOf(await send(before('npx jest a.test.js')))).toMatch(/^\[unloop\] Refused.*BABEL_ENV=test/s);
  expect(await send(before(FIXED))).toBeUndefined();
});

test.for([
  ['a variable', {}, () => [jest(), success(FIXED), success(FIXED)], { uses: 1, helped: 1, failed: 0 }],
  [
    'a repair',
    IDENTITY,
    () => [commit(), success('git config --local user.email a@b.c'), success('git commit -m y')],
    { uses: 1, helped: 1 },
  ],
  [
    'a repair not yet proved',
    IDENTITY,
    () => [commit(), success('git config user.email a@b.c')],
    { uses: 1, helped: 0 },
  ],
  [
    'another command',
    { when: '{ commands: [pytest*] }', fix: 'Use `bin/test`.' },
    () => [failure('pytest', 'pytest: command not found', 127), success('./bin/test')],
    { helped: 1 },
  ],
  [
    'a flag',
    { when: '{ errors: [ERESOLVE] }', fix: '```\nnpm install --legacy-peer-deps\n```' },
    () => [failure('npm install', 'npm error ERESOLVE'), success('npm install --legacy-peer-deps')],
    { helped: 1 },
  ],
  [
    'a fix in prose',
    { fix: 'Add the preset.' },
    () => [jest(), edit('.babelrc', 'a', 'b'), success('npx jest a.test.js')],
    { helped: 1 },
  ],
  ['a passing outage', {}, () => [jest(), success('npx jest a.test.js')], { recalls: 1, uses: 0, helped: 0 }],
  ['a search for the fix', {}, () => [jest(), success('grep -r BABEL_ENV=test .')], { uses: 0 }],
  ['ignoring it', IDENTITY, () => [commit(), commit(), commit()], { uses: 0, failed: 0 }],
  ['another failure', {}, () => [jest(), failure(FIXED, 'FAIL expected 1 to be 2')], { uses: 1, helped: 0, failed: 0 }],
  ['the same failure', {}, () => [jest(), jest(FIXED)], { uses: 1, failed: 1 }],
  ['the same failure, twice in a session', {}, () => [jest(), jest(FIXED), jest(FIXED)], { uses: 2, failed: 2 }],
  [
    'the same failure behind a pipe',
    {},
    () => [jest(), success(`${FIXED} | tail`, JEST_ERROR)],
    { helped: 0, failed: 1 },
  ],
])('what came of a lesson is recorded: %s', async ([_name, parts, payloads, usage]) => {
  const { play } = await withLesson(parts);
  expect(await play(...payloads())).toMatchObject(usage);
});

test('a lesson that is followed and fails twice running is doubtful until its fix changes', async () => {
  const { box, told, play, workspace, lesson } = await withLesson();
  const session = (session_id, last) => play({ ...jest(), session_id }, { ...last, session_id });
  await session('a', jest(FIXED));
  await session('b', success(FIXED));
  await session('c', jest(FIXED));
  expect(isDoubtful(workspace, lesson())).toBe(false);
  await session('d', jest(FIXED));
  expect(await told(jest())).toContain('Doubtful');
  await saveLesson(box, { fix: 'Run `npm test`.' });
  expect(isDoubtful(workspace, lesson())).toBe(false);
});

test('a recall stores nothing of the calls', async () => {
  const { box, play } = await withLesson();
  await play(jest('npx jest canary.js'), success('BABEL_ENV=canary npx jest canary.js'));
  expect(filesUnder(box.home).filter((file) => readFileSync(file, 'utf8').includes('canary'))).toEqual([]);
});

test.for([
  ['npx jest 2>&1 | tail -1', {}, true],
  ['npx jest 2>&1 | grep Error', {}, true],
  ['cat jest.log | tail -1', {}, false],
  ['grep -r import jest-notes | head', {}, false],
  ['npx jest 2>&1 | tail -1', { when: '{ commands: ["*jest*"] }' }, false],
])("a lesson's error shows a failure that a pipe has hidden: %s %j", async ([command, parts, isRecalled]) => {
  const { told } = await withLesson(parts);
  // With its `SyntaxError:` the detector would see the failure by itself.
  const complaint = JEST_ERROR.replace('SyntaxError: ', '');
  expect((await told(success(command, complaint))).includes('BABEL_ENV')).toBe(isRecalled);
});
