import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readBackup } from '../../gate/backup.ts';
import { readHistory } from '../../gate/history.ts';
import { archivedProposals, openInbox, standingOf, waitingProposals } from '../../gate/inbox.ts';
import { approve, propose, reject } from '../../gate/propose.ts';
import { undo } from '../../gate/undo.ts';
import { change, create, gateBox, listOf } from '../support/gate.ts';
import { repository } from '../support/sandbox.ts';

const titles = (proposals) => proposals.map(({ title }) => title);

/** Proposes `count` notes, each more valuable than the one before. */
async function boxWith(count) {
  const box = await gateBox();
  const note = (n, value = n) => listOf([create(box.path(`notes/${n}.md`), 'a\n')], { title: `note ${n}`, value });
  const proposed = Array.from({ length: count }, (_, n) => propose(box.workspace, note(n)));
  return { ...box, note, proposed };
}

test('a full inbox archives its least valuable proposals, says so, and they can still be answered', async () => {
  const { workspace, note, proposed, run, path } = await boxWith(304);
  expect(proposed.slice(299, 301).map(({ displaced }) => displaced)).toEqual([undefined, 1]);
  expect(waitingProposals(workspace)).toHaveLength(300);
  expect(titles(archivedProposals(workspace))).toEqual(['note 3', 'note 2', 'note 1', 'note 0']);
  expect((await run(['pending'])).stdout).toContain('4 proposals archived');
  expect(propose(workspace, note(0))).toEqual({ outcome: 'duplicate', id: proposed[0].id });
  expect(standingOf(workspace, note(0).key)).toBe('pending');

  approve(workspace, proposed[0].id);
  reject(workspace, proposed[1].id);
  expect(propose(workspace, note(2, 999))).toEqual({ outcome: 'duplicate', id: proposed[2].id, displaced: 1 });
  expect(titles(archivedProposals(workspace))).toEqual(['note 4', 'note 3']);
  reject(workspace, proposed[2].id);
  await run(['approve', '--all', '--archived', '--yes']);
  expect(readdirSync(path('notes'))).toEqual(['0.md', '3.md', '4.md']);
  expect([archivedProposals(workspace).length, waitingProposals(workspace).length]).toEqual([0, 299]);
});

test('an archived proposal follows an approved one that added to the same file', async () => {
  const { workspace, note, write, read } = await boxWith(0);
  const file = write('AGENTS.md', 'one\n');
  const add = (line, value) => propose(workspace, listOf([change(file, 'one\n', `one\n${line}\n`)], { value })).id;
  const [archived, waiting] = [add('three', -1), add('two', 999)];
  for (let n = 0; n < 299; n++) propose(workspace, note(n));
  expect(archivedProposals(workspace).map(({ id }) => id)).toEqual([archived]);
  for (const id of [waiting, archived]) approve(workspace, id);
  expect(read(file)).toBe('one\ntwo\nthree\n');
});

test('every change of one `approve --all` can be undone, though version 0.1 has cut its own records', async () => {
  const { proposed, run, path, home } = await boxWith(120);
  await run(['approve', '--all', '--yes']);
  expect(readdirSync(path('notes'))).toHaveLength(120);
  for (const name of ['backups', 'history.json']) rmSync(join(home, 'gate', name), { recursive: true });
  expect(await run(['undo', ...proposed.map(({ id }) => id), '--yes'])).toMatchObject({ exitCode: 0, stderr: '' });
  expect([existsSync(path('notes')), readdirSync(join(home, 'gate/kept-backups'))]).toEqual([false, []]);
});

test('a change that version 0.1 applied stays undoable after a hundred more', async () => {
  const { workspace, proposed, path, home } = await boxWith(102);
  approve(workspace, proposed[0].id);
  for (const name of ['kept-backups', 'log.json']) rmSync(join(home, 'gate', name), { recursive: true });
  for (const { id } of proposed.slice(1)) approve(workspace, id);
  undo(workspace, proposed[0].id);
  expect(existsSync(path('notes/0.md'))).toBe(false);
});

test('a rejection holds after thousands of other answers', async () => {
  const { workspace, note, proposed, home } = await boxWith(2);
  reject(workspace, proposed[0].id);
  openInbox(home).update(({ decisions }) => {
    for (let n = 0; n < 3000; n++) decisions.push({ ...decisions[0], project: `project-${n}` });
  });
  reject(workspace, proposed[1].id);
  expect(propose(workspace, note(0)).outcome).toBe('settled');
});

test('the overflow, the log and a kept backup of format 1 open whole', async () => {
  const { workspace, home, write } = await gateBox();
  const place = (fixture, path) => {
    const text = readFileSync(join(repository, 'test/fixtures/formats/v1', fixture), 'utf8');
    write(join(home, 'gate', path), text);
    return JSON.parse(text).data;
  };
  const { proposals } = place('overflow.json', 'overflow.json');
  expect(archivedProposals({ ...workspace, project: { id: proposals[0].project } })).toEqual(proposals);
  expect(place('gate-log.json', 'log.json')).toEqual(readHistory(home));
  expect(place('backup.json', 'kept-backups/0000aaaa.json')).toEqual(readBackup(home, '0000aaaa'));
});
