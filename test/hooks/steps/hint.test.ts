import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { waitingProposals } from '../../../gate/inbox.ts';
import { approve, reject } from '../../../gate/propose.ts';
import { failed, ran } from '../../../scripts/sample/session.ts';
import { playSession } from '../../support/capture.ts';
import { contextOf, failure, sessionStart, stop } from '../../support/claude-payloads.ts';
import { gateBox } from '../../support/gate.ts';
import { inProcess } from '../../support/in-process.ts';
import { filesUnder } from '../../support/sandbox.ts';
import { saveSession } from '../../support/transcripts.ts';

const ERROR = 'Error: the quokka catalogue is missing, cannot start';
const meet = failed('npm test', ERROR);
const SOLVED = [meet, ran('npm run generate'), ran('npm test', '3 passed')];
let sessions = 0;

async function turn(box, steps, fields) {
  const session = await playSession(box, steps, fields);
  await session.send(stop());
  return session;
}

async function taught(steps = SOLVED) {
  const box = await gateBox();
  return { ...box, earlier: await turn(box, steps) };
}

const later = (box, command = 'npm test -- tax', fields = {}) =>
  inProcess(box)({ ...failure(command, ERROR), session_id: `later-${sessions++}`, ...fields });

test('the second session to meet a failure is told what worked, with no approval and no text stored', async () => {
  const box = await taught();
  const reply = await later(box);
  expect(contextOf(reply)).toBe(
    '[unloop] Hint (unconfirmed; it got past this failure in 1 earlier session of this project): ' +
      'First run `npm run generate`, then retry.\nTry: `npm run generate && npm test -- tax`',
  );
  expect(reply.systemMessage).toMatch(/unloop mute --hint hint-\w{8}/);
  expect(filesUnder(box.home).map(box.read).join()).not.toMatch(/quokka|generate|npm/);
  expect(contextOf(await inProcess(box)(sessionStart()))).toBeUndefined();
});

test('a session gets a hint once, and not when the call has the remedy already', async () => {
  const box = await taught();
  expect(await later(box, 'npm run generate && npm test')).toBeUndefined();
  expect(contextOf(await later(box, 'npm test', { session_id: 'same' }))).toContain('Hint');
  expect(await later(box, 'npm test -- x', { session_id: 'same' })).toBeUndefined();
});

test("a hint reaches the project's other worktrees, and no other project", async () => {
  const box = await taught();
  const [worktree, other] = [join(box.root, 'worktree'), join(box.root, 'other')];
  const git = (...args) =>
    execaSync('git', ['-c', 'user.name=D', '-c', 'user.email=d@example.com', ...args], { cwd: box.project });
  git('commit', '--allow-empty', '-m', 'First');
  git('worktree', 'add', worktree);
  mkdirSync(other);
  expect(contextOf(await later(box, 'npm test', { cwd: worktree }))).toContain('npm run generate');
  expect(await later(box, 'npm test', { cwd: other })).toBeUndefined();
});

test('a remedy that is not known to be harmless is never a hint', async () => {
  expect(await later(await taught([meet, ran('rm -rf data'), ran('npm test')]))).toBeUndefined();
});

test('a transcript that is gone means no hint', async () => {
  const box = await taught();
  rmSync(box.earlier.file);
  expect(await later(box)).toBeUndefined();
});

test.for([{ hints: false }, { capture: 'off' }])('%j turns hints off', async (config) => {
  const box = await taught();
  box.configure(config);
  expect(await later(box)).toBeUndefined();
});

test('muting a hint silences it, and status counts hints apart from lessons', async () => {
  const box = await taught();
  const [name] = /hint-\w{8}/.exec((await later(box)).systemMessage);
  expect((await box.run(['status'])).stdout).toMatch(new RegExp(`By hints.*${name} +1 answered.*hint ${name}`, 's'));
  await box.run(['mute', '--hint', name]);
  expect(await later(box)).toBeUndefined();
});

test('rejecting its draft silences it, and approving it makes it a lesson', async () => {
  const [rejecting, approving] = [await taught(), await taught()];
  for (const [box, answer] of [
    [rejecting, reject],
    [approving, approve],
  ]) {
    await turn(box, SOLVED);
    answer(box.workspace, waitingProposals(box.workspace)[0].id);
  }
  expect(await later(rejecting)).toBeUndefined();
  expect(contextOf(await later(approving))).toMatch(/^\[unloop\] Known failure[^[]*Try: `npm run generate && [^[]*$/);
});

test('a hint that helped moves its draft up in the inbox', async () => {
  const [hinted, unhinted] = [await taught(), await taught()];
  unhinted.configure({ hints: false });
  const values = [];
  for (const box of [hinted, unhinted]) {
    await turn(box, SOLVED);
    values.push(waitingProposals(box.workspace)[0].value);
  }
  expect(values[0]).toBeGreaterThan(values[1]);
});

test('a hint that was followed in vain twice stops, however often it worked before', async () => {
  const box = await taught();
  for (const _ of [1, 2, 3]) await turn(box, SOLVED);
  await turn(box, [meet, SOLVED[1], meet]);
  expect(contextOf(await later(box))).toContain('4 earlier sessions');
  await turn(box, [meet, SOLVED[1], meet]);
  expect(await later(box)).toBeUndefined();
});

test("a scan seeds the evidence, here from another agent's transcript", async () => {
  const box = await gateBox();
  saveSession(box, SOLVED, { format: 'Codex code mode' });
  await box.run(['scan', '--propose']);
  expect(contextOf(await later(box))).toContain('npm run generate');
});
