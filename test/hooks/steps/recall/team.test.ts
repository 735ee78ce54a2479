import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectFolder } from '../../../../config/project.ts';
import { listLessons } from '../../../../lessons/file/library.ts';
import { trustLessons } from '../../../../lessons/file/trust.ts';
import { contextOf, failure, sessionStart } from '../../../support/claude-payloads.ts';
import { inProcess } from '../../../support/in-process.ts';
import { JEST_ERROR, lessonText, saveLesson, workspaceOf } from '../../../support/lessons.ts';
import { filesUnder, sandbox } from '../../../support/sandbox.ts';

let sessions = 0;
const inNewSession = (box, payload) => inProcess(box)({ ...payload, session_id: `session-${++sessions}` });
const recalled = async (box) => contextOf(await inNewSession(box, failure('npx jest', JEST_ERROR)));

test('a team lesson is given only while its exact content is trusted, whatever becomes of the key', async () => {
  const box = sandbox();
  await saveLesson(box, {}, 'team');
  expect(await recalled(box)).toBeUndefined();
  expect(filesUnder(box.home).filter((file) => /BABEL_ENV|import statement/.test(readFileSync(file, 'utf8')))).toEqual(
    [],
  );

  expect((await box.run(['lessons', 'trust'])).exitCode).toBe(1);
  expect(await recalled(box)).toBeUndefined();
  expect((await box.run(['lessons', 'trust', '--yes'])).stdout).toContain('BABEL_ENV=test npx jest FILE');
  rmSync(join(box.home, 'key.json'));
  expect(await recalled(box)).toMatch(/team.*BABEL_ENV/s);

  await saveLesson(box, { fix: 'Run something else.' }, 'team');
  expect(await recalled(box)).toBeUndefined();
});

test('the index does not stand in for trust', async () => {
  const box = sandbox();
  const workspace = await workspaceOf(box);
  await saveLesson(box, {}, 'team');
  trustLessons(workspace, [lessonText()]);
  expect(await recalled(box)).toBeDefined();
  rmSync(join(projectFolder(box.home, workspace.project), 'trust.json'));
  expect(await recalled(box)).toBeUndefined();
});

test('the user is told once that lessons await trust, and the model nothing', async () => {
  const box = sandbox();
  await saveLesson(box, { when: 'always' }, 'team');
  const reply = await inNewSession(box, sessionStart());
  expect(reply.systemMessage).toContain('1 team lesson awaits your trust');
  expect(contextOf(reply)).toBeUndefined();
  expect(await inNewSession(box, sessionStart())).toBeUndefined();
});

test('the user is told in each session in which a failure matches one, and not of other failures', async () => {
  const box = sandbox();
  await saveLesson(box, {}, 'team');
  await saveLesson(box, { name: 'broad', when: '\n  errors: ["error"]' }, 'team');
  const told = async (session_id, ...call) =>
    (await inProcess(box)({ ...failure(...call), session_id }))?.systemMessage;
  expect(await told('one', 'npx jest', 'error: 1 test failed')).toBeUndefined();
  expect(await told('one', 'npx jest a', JEST_ERROR)).toContain('unloop lessons trust jest-needs-babel-env');
  expect((await told('one', 'npx jest b', JEST_ERROR)) ?? '').not.toContain('trust');
  expect(await told('two', 'npx jest', JEST_ERROR)).toContain('awaits your trust');
});

test('links, folders and huge files among the team lessons are named and passed over', async () => {
  const box = sandbox();
  const workspace = await workspaceOf(box);
  await saveLesson(box, {}, 'team');
  trustLessons(workspace, [lessonText()]);
  symlinkSync(box.write('../outside.md', lessonText()), join(box.project, '.unloop/lessons/a-link.md'));
  mkdirSync(join(box.project, '.unloop/lessons/b-folder.md'));
  box.write('.unloop/lessons/c-huge.md', 'x'.repeat(5_000_000));
  expect(await recalled(box)).toContain('BABEL_ENV');
  expect(listLessons(workspace).problems.map(({ message }) => message)).toEqual([
    expect.stringContaining('symbolic link'),
    expect.stringContaining('not a regular file'),
    expect.stringContaining('larger than'),
  ]);
});

test('a lessons folder that is a link is not followed', async () => {
  const box = sandbox();
  box.write('../outside/lessons/a.md', lessonText());
  symlinkSync(join(box.root, 'outside'), join(box.project, '.unloop'), 'junction');
  expect(listLessons(await workspaceOf(box))).toMatchObject({ untrusted: [], problems: [{ home: 'team' }] });
});

test('a page of notes among the team lessons is not announced as one', async () => {
  const box = sandbox();
  box.write('.unloop/lessons/notes.md', '# Notes');
  expect(await inNewSession(box, sessionStart())).toBeUndefined();
});
