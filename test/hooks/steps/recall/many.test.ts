import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lessonFile } from '../../../../lessons/file/homes.ts';
import { readRows } from '../../../../lessons/file/lesson-index.ts';
import { listLessons } from '../../../../lessons/file/library.ts';
import { openCatalog, openWholeCatalog } from '../../../../lessons/recall/catalog.ts';
import { matchLessons } from '../../../../lessons/recall/match.ts';
import { contextOf, failure, sessionStart } from '../../../support/claude-payloads.ts';
import { lessonText, saveLesson, workspaceOf } from '../../../support/lessons.ts';
import { sandbox } from '../../../support/sandbox.ts';

const errorOf = (n) => `schema s${n} is not built`;

async function boxWith(count) {
  const box = sandbox();
  const workspace = await workspaceOf(box);
  for (let n = 0; n < count; n++) {
    const parts = { name: `lesson-${n}`, when: `\n  errors: ["${errorOf(n)}"]`, fix: `Run \`make schema-${n}\`.` };
    box.write(lessonFile(workspace, 'project', parts.name), lessonText(parts));
  }
  await setTimeout(30);
  return { ...box, workspace, event: () => ({ ...workspace }) };
}

/** Each look at the clock finds it later, so that a step's size does not depend on this machine. */
function hurryClock(milliseconds) {
  let now = Date.now();
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => (now += milliseconds));
  onTestFinished(() => clock.mockRestore());
}

test('with 10,000 lessons every hook keeps what it has indexed, until all are recalled', async () => {
  const box = await boxWith(10_000);
  await saveLesson(box, { name: 'use-pnpm', when: 'always', fix: 'Use pnpm.' });
  for (let indexed = 0; indexed <= 10_000; ) {
    await box.hook(failure('make', 'nothing known'));
    const { size } = readRows(box.workspace, 'project');
    expect(size).toBeGreaterThan(indexed);
    indexed = size;
  }
  expect(contextOf(await box.hook(failure('make', errorOf(9999))))).toContain('make schema-9999');
  expect(contextOf(await box.hook(sessionStart()))).toContain('Use pnpm.');
});

test('a step that cannot index all starts with the lessons that its event needs', async () => {
  const box = await boxWith(400);
  await saveLesson(box, { name: 'use-pnpm', when: 'always' });
  hurryClock(3);
  const output = `error: ${errorOf(99)}`;
  const { entries, isWhole } = await openCatalog(box.event(), [{ output }]);
  expect([isWhole, matchLessons(entries, { output }).map(({ name }) => name)]).toEqual([false, ['lesson-99']]);
  expect(entries.map(({ name }) => name)).not.toContain('use-pnpm');
  vi.mocked(Date.now).mockRestore();
  hurryClock(6);
  const atStart = await openCatalog(box.event());
  expect([atStart.isWhole, atStart.entries.at(-1).name]).toEqual([false, 'use-pnpm']);
});

test('the keywords of half an index rule nothing out, and a slow machine still gets to the end', async () => {
  const box = await boxWith(100);
  hurryClock(1000);
  const sizes = [];
  for (let step = 0; step < 5; step++) {
    sizes.push((await openCatalog(box.event(), [{ output: 'nothing known' }])).entries.length);
  }
  expect(sizes).toEqual([20, 40, 60, 80, 100]);
});

test('the library reads the same with the index as without, and sees an edit at once', async () => {
  const box = sandbox();
  const workspace = await workspaceOf(box);
  await saveLesson(box, { name: 'plain', more: '\n## Notes\nMine.\n' });
  await saveLesson(box, { name: 'full', keys: 'origin: drafted\nproof: seen\npinned: true\npromoted: AGENTS.md\n' });
  await saveLesson(box, { name: 'own-keys', keys: 'owner: platform\n' });
  const without = listLessons(workspace);
  expect((await openWholeCatalog(workspace)).entries).toHaveLength(3);
  expect(listLessons(workspace)).toEqual(without);
  await saveLesson(box, { name: 'full' });
  expect(listLessons(workspace).lessons[0].pinned).toBeUndefined();
});
