import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY } from '../../config/durations.ts';
import { openWorkspace } from '../../config/workspace.ts';
import { archivedProposals, standingOf, waitingProposals } from '../../gate/inbox.ts';
import { approve, propose, reject } from '../../gate/propose.ts';
import { fromStored, toStored } from '../../gate/stored-change.ts';
import { undo } from '../../gate/undo.ts';
import { change, create, gateBox, listOf } from '../support/gate.ts';
import { filesUnder } from '../support/sandbox.ts';

const titles = (proposals) => proposals.map(({ title }) => title);

test('nothing is written before approval, and a proposal is made once', async () => {
  const { workspace, path, read } = await gateBox();
  const list = listOf([create(path('a.md'), 'a\n')]);
  const { id } = propose(workspace, list);
  expect(propose(workspace, list)).toEqual({ outcome: 'duplicate', id });
  expect([existsSync(path('a.md')), standingOf(workspace, list.key)]).toEqual([false, 'pending']);
  approve(workspace, id);
  expect([read('a.md'), waitingProposals(workspace), standingOf(workspace, list.key)]).toEqual(['a\n', [], 'applied']);
  undo(workspace);
  expect(propose(workspace, list).outcome).toBe('settled');
});

test('a rejected proposal does not come back, here or for all projects', async () => {
  const { workspace, path } = await gateBox();
  const list = listOf([create(path('a.md'), 'a\n')]);
  reject(workspace, propose(workspace, list).id);
  expect(propose(workspace, list).outcome).toBe('settled');
  expect(propose(workspace, { ...list, everywhere: true }).outcome).toBe('settled');
  expect(waitingProposals(workspace)).toEqual([]);
});

test("the inbox holds redacted new lines, and none of the user's own text", async () => {
  const { workspace, home, write, read } = await gateBox();
  const file = write('AGENTS.md', 'canary one\ncanary two\n');
  const secret = 'DB_PASS=hunter2hunter2';
  const edit = { ...change(file, read(file), `canary one\nUse ${secret}\ncanary two\n`), reason: secret };
  const { id } = propose(workspace, listOf([edit], { title: secret }));
  expect(filesUnder(home).map(read).join()).not.toMatch(/canary|hunter2/);
  approve(workspace, id);
  expect(read(file)).toMatch(/^canary one\nUse DB_PASS=\S+\ncanary two\n$/);
});

test('any edit is rebuilt exactly from its stored form', async () => {
  const { write } = await gateBox();
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '\n') });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const edit = change(write('a.md', before), before, after);
      expect(fromStored(toStored(edit))).toEqual(edit);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('approval is refused once the file has changed, and a fresh proposal replaces the stale one', async () => {
  const { workspace, write, read } = await gateBox();
  const file = write('a.md', 'one\n');
  const { id } = propose(workspace, listOf([change(file, 'one\n', 'one\ntwo\n')], { key: 'two' }));
  write(file, 'mine\n');
  expect(() => approve(workspace, id)).toThrow('has changed since');
  expect(read(file)).toBe('mine\n');
  const fresh = propose(workspace, listOf([change(file, 'mine\n', 'mine\ntwo\n')], { key: 'two' }));
  expect(waitingProposals(workspace).map(({ id }) => id)).toEqual([fresh.id]);
});

test('the most valuable come first, and an untouched one is archived after 30 days', async () => {
  const { workspace, path } = await gateBox();
  const on = (day) => ({ ...workspace, now: workspace.now + day * DAY });
  const list = (title, value) => listOf([create(path(`${title}.md`), 'a\n')], { title, value });
  propose(on(0), list('old', 9));
  propose(on(5), list('small', 1));
  propose(on(5), list('middle', 4));
  expect(titles(waitingProposals(on(29)))).toEqual(['old', 'middle', 'small']);
  expect(titles(waitingProposals(on(30)))).toEqual(['middle', 'small']);
  propose(on(31), list('old', 9));
  expect(titles(archivedProposals(on(31)))).toEqual(['old']);
  propose(on(31), list('old', 10));
  expect(titles(waitingProposals(on(31)))).toContain('old');
});

test("a project's proposals stay in it, and those for all projects show everywhere", async () => {
  const { workspace, host, root, path, userHome } = await gateBox();
  propose(workspace, listOf([create(path('a.md'), 'a\n')], { title: 'here' }));
  propose(workspace, listOf([create(join(userHome, '.claude/a.md'), 'a\n')], { title: 'all', everywhere: true }));
  mkdirSync(join(root, 'other'));
  expect(titles(waitingProposals(await openWorkspace(host, join(root, 'other'))))).toEqual(['all']);
});
