import { expect, test } from 'vitest';
import { composeBrief } from '../../../../hooks/steps/recall/brief.ts';
import { readUsage, seedSessions } from '../../../../lessons/recall/usage.ts';
import { contextOf, failure, sessionStart, success } from '../../../support/claude-payloads.ts';
import { inProcess } from '../../../support/in-process.ts';
import { JEST_ERROR, saveLesson, workspaceOf } from '../../../support/lessons.ts';
import { sandbox } from '../../../support/sandbox.ts';

test('a lesson enters the brief once two sessions of this project have needed it', async () => {
  const box = sandbox();
  const send = inProcess(box);
  await saveLesson(box, {}, 'global');
  for (const session_id of ['a', 'b']) {
    expect(await send({ ...sessionStart(), session_id })).toBeUndefined();
    await send({ ...failure('npx jest', JEST_ERROR), session_id });
    await send({ ...failure('npx jest', JEST_ERROR), session_id, agent_id: 'helper' });
  }
  expect(contextOf(await send(sessionStart()))).toContain('BABEL_ENV=test');
  expect(contextOf(await send({ hook_event_name: 'SubagentStart', agent_id: 'helper' }))).toContain('BABEL_ENV=test');
  expect(await send({ ...sessionStart(), session_id: 'elsewhere', cwd: box.userHome })).toBeUndefined();
});

test('standing lessons come first, then the most needed, in 800 characters; promoted ones leave', async () => {
  const box = sandbox();
  const workspace = await workspaceOf(box);
  for (const sessions of [2, 3, 4, 5]) {
    await saveLesson(box, { name: `needed-${sessions}`, fix: 'word '.repeat(50) });
    seedSessions(workspace, { home: 'project', name: `needed-${sessions}` }, sessions);
  }
  await saveLesson(box, { name: 'use-pnpm', when: 'always', fix: 'Use pnpm.' }, 'global');
  await saveLesson(box, { name: 'promoted', when: 'always', fix: 'Be brief.', keys: 'promoted: AGENTS.md\n' });
  box.write('AGENTS.md', 'Be brief.');
  const text = contextOf(await inProcess(box)(sessionStart()));
  expect(text.match(/(?<=^- )[\w-]+/gm)).toEqual(['use-pnpm', 'needed-5', 'needed-4']);
  expect(text.length).toBeLessThanOrEqual(800);
  expect((await composeBrief(workspace)).leftOut.map(({ name }) => name)).toEqual(['needed-3', 'needed-2']);
});

test('running the command that a briefed lesson warns about is not following it', async () => {
  const box = sandbox();
  const workspace = await workspaceOf(box);
  const lesson = { home: 'project', name: 'build-first' };
  await saveLesson(box, { ...lesson, when: '{ commands: [npm test*] }', fix: 'Run `bin/test`, not `npm test`.' });
  seedSessions(workspace, lesson, 2);
  for (const payload of [sessionStart(), success('npm test')]) await inProcess(box)(payload);
  expect(readUsage(workspace, lesson)).toMatchObject({ recalls: 1, uses: 0 });
  await inProcess(box)(success('bin/test'));
  expect(readUsage(workspace, lesson).uses).toBe(1);
});

test('the brief returns after compaction, but not on resuming; following it is one use', async () => {
  const box = sandbox();
  const send = inProcess(box);
  await saveLesson(box, { name: 'use-pnpm', when: 'always', fix: 'Install with `pnpm install`.' });
  await send(sessionStart());
  expect(await send(sessionStart('resume'))).toBeUndefined();
  expect(contextOf(await send(sessionStart('compact')))).toContain('pnpm install');
  const uses = async () => readUsage(await workspaceOf(box), { home: 'project', name: 'use-pnpm' }).uses;
  await send(success('npm install'));
  expect(await uses()).toBe(0);
  await send(success('pnpm install'));
  await send(success('pnpm install --offline'));
  expect(await uses()).toBe(1);
});
