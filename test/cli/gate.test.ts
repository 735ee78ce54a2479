import { existsSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inboxCounts } from '../../gate/overview.ts';
import { propose } from '../../gate/propose.ts';
import { listLessons } from '../../lessons/file/library.ts';
import { recordUse } from '../../lessons/recall/usage.ts';
import { change, create, gateBox, lessonText, listOf } from '../support/gate.ts';

const proposeNote = ({ workspace, path }, name, value = 1) =>
  propose(workspace, listOf([create(path(`${name}.md`), `${name}\n`)], { title: `Add ${name}`, value })).id;

function addLessonsToReview({ workspace, write, lessonFile }) {
  write('.unloop/lessons/theirs.md', lessonText('theirs'));
  write(lessonFile('shaky'), lessonText('shaky'));
  const [shaky] = listLessons(workspace).lessons;
  recordUse(workspace, shaky, 'failed');
  recordUse(workspace, shaky, 'failed');
}

test('pending shows reason and diff; approve and undo need --yes without a terminal', async () => {
  const box = await gateBox();
  const { id } = propose(box.workspace, listOf([change(box.write('a.md', 'one\n'), 'one\n', 'tw\u202eo\n')]));
  expect((await box.run(['pending'])).stdout).toMatch(
    /EDIT a\.md\n +Why: It is needed\n.*\n +-one\n +\+tw\\u\{202e\}o/,
  );
  expect([(await box.run(['approve', id])).exitCode, box.read('a.md')]).toEqual([1, 'one\n']);
  expect([(await box.run(['approve', id, '--yes'])).exitCode, box.read('a.md')]).toEqual([0, 'tw\u202eo\n']);
  expect([(await box.run(['undo'])).exitCode, box.read('a.md')]).toEqual([1, 'tw\u202eo\n']);
  expect([(await box.run(['undo', '--yes'])).exitCode, box.read('a.md')]).toEqual([0, 'one\n']);
});

test('a proposal whose file has changed is archived, and is back when the file is', async () => {
  const box = await gateBox();
  const stale = proposeNote(box, 'a', 2);
  proposeNote(box, 'b');
  box.write('a.md', 'mine\n');
  const { exitCode, stdout } = await box.run(['approve', '--all', '--yes']);
  expect([exitCode, box.read('a.md'), box.read('b.md')]).toEqual([0, 'mine\n', 'b\n']);
  expect(stdout).toContain('1 proposal archived, since a file has changed');
  expect((await box.run(['approve', stale, '--yes'])).stderr).toContain(`${stale} was not applied`);
  expect((await box.json(['pending', '--archived'])).proposals).toMatchObject([
    { changes: [{ conflict: expect.any(String) }] },
  ]);
  rmSync(box.path('a.md'));
  expect((await box.json(['pending'])).proposals).toMatchObject([{ id: stale }]);
});

test('undo takes a rejection back', async () => {
  const box = await gateBox();
  const id = proposeNote(box, 'a');
  await box.run(['reject', id, '--yes']);
  expect((await box.run(['pending', '--rejected'])).stdout).toContain(`${id}  Add a`);
  expect((await box.run(['approve', id, '--yes'])).stderr).toContain(`unloop undo ${id}`);
  await box.run(['undo', id, '--yes'], { reject: true });
  expect((await box.json(['pending', '--rejected'])).proposals).toEqual([]);
  await box.run(['approve', id, '--yes']);
  expect(box.read('a.md')).toBe('a\n');
});

test('the inbox has the ten most valuable proposals, doubtful lessons and untrusted ones', async () => {
  const box = await gateBox();
  for (let value = 1; value <= 12; value++) proposeNote(box, `n${value}`, value);
  addLessonsToReview(box);
  const { stdout } = await box.run(['pending']);
  expect(stdout.match(/(?<=Add n)\d+/g).map(Number)).toEqual([12, 11, 10, 9, 8, 7, 6, 5, 4, 3]);
  expect(stdout).toMatch(/Doubtful.*shaky.*trust.*theirs.*2 less valuable/s);
  expect(inboxCounts(box.workspace)).toEqual({ proposals: 12, doubtful: 1, untrusted: 1 });
});

test('no id is wrong usage, and an unknown one applies nothing', async () => {
  const box = await gateBox();
  expect((await box.run(['approve', '--yes'])).exitCode).toBe(2);
  const { exitCode, stderr } = await box.run(['approve', proposeNote(box, 'a'), 'nope', '--yes']);
  expect([exitCode, existsSync(box.path('a.md'))]).toEqual([1, false]);
  expect(stderr).toContain('No proposal has the id nope');
});
