import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { inboxCounts } from '../../gate/overview.ts';
import { propose } from '../../gate/propose.ts';
import { listLessons } from '../../lessons/file/library.ts';
import { recordUse } from '../../lessons/recall/usage.ts';
import { change, create, gateBox, lessonText, listOf } from '../support/gate.ts';
import { bin } from '../support/sandbox.ts';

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

test('a proposal whose file has changed is flagged, and does not hold up the others', async () => {
  const box = await gateBox();
  const stale = proposeNote(box, 'a', 2);
  proposeNote(box, 'b');
  box.write('a.md', 'mine\n');
  const { exitCode, stderr } = await box.run(['approve', '--all', '--yes']);
  expect([exitCode, box.read('a.md'), box.read('b.md')]).toEqual([1, 'mine\n', 'b\n']);
  expect(stderr).toContain(`${stale} was not applied`);
  expect((await box.json(['pending'])).proposals).toMatchObject([{ changes: [{ conflict: expect.any(String) }] }]);
  await box.run(['reject', stale, '--yes']);
  expect((await box.run(['pending'])).stdout).toBe('Nothing is waiting.');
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

// util-linux's `script` lends the command a terminal.
test.runIf(process.platform === 'linux')('at a terminal, one key answers each item', async () => {
  const box = await gateBox();
  for (const [value, name] of ['skipped', 'rejected', 'approved'].entries()) proposeNote(box, name, value);
  addLessonsToReview(box);
  const child = execa('script', ['-qec', '"$NODE" "$BIN" pending', '/dev/null'], {
    cwd: box.project,
    env: { ...box.env, NODE: process.execPath, BIN: bin },
    extendEnv: false,
  });
  const answers = ['a', 'r', '', 'k', 't'];
  let screen = '';
  let answered = 0;
  child.stdout.on('data', (chunk) => {
    screen += chunk;
    if (screen.split('[q]uit?').length - 1 > answered) child.stdin.write(`${answers[answered++]}\n`);
  });
  await child;
  expect(['approved', 'rejected', 'skipped'].filter((name) => existsSync(box.path(`${name}.md`)))).toEqual([
    'approved',
  ]);
  expect(inboxCounts(box.workspace)).toEqual({ proposals: 1, doubtful: 0, untrusted: 0 });
});

test.runIf(process.platform === 'linux')('a team lesson with a lint finding is not offered for trust', async () => {
  const box = await gateBox();
  box.write('.unloop/lessons/theirs.md', lessonText('theirs', 'Run `make\u200d`.'));
  const child = execa('script', ['-qec', '"$NODE" "$BIN" pending', '/dev/null'], {
    cwd: box.project,
    env: { ...box.env, NODE: process.execPath, BIN: bin },
    extendEnv: false,
  });
  child.stdout.on('data', (chunk) => String(chunk).includes('[q]uit?') && child.stdin.write('q\n'));
  const { stdout } = await child;
  expect(stdout).toMatch(/cannot be trusted.*line 9: holds the invisible character U\+200D/s);
  expect(stdout).not.toContain('[t]rust');
});
