import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { waitingProposals } from '../../../../gate/inbox.ts';
import { approve, reject } from '../../../../gate/propose.ts';
import { fromStored } from '../../../../gate/stored-change.ts';
import { undo } from '../../../../gate/undo.ts';
import { listLessons } from '../../../../lessons/file/library.ts';
import { edited, failed, ran } from '../../../../scripts/sample/session.ts';
import { readErrorLog } from '../../../../store/error-log.ts';
import { HARD_IDENTITY_STEPS, IDENTITY_STEPS, playSession } from '../../../support/capture.ts';
import { contextOf, sessionStart, stop } from '../../../support/claude-payloads.ts';
import { gateBox } from '../../../support/gate.ts';
import { inProcess } from '../../../support/in-process.ts';
import { filesUnder } from '../../../support/sandbox.ts';

const turn = async (box, steps, fields) => (await playSession(box, steps, fields)).send(stop());

test('a quick fix earns nothing the first time, and stores no text', async () => {
  const box = await gateBox();
  expect(await turn(box, IDENTITY_STEPS)).toBeUndefined();
  expect(waitingProposals(box.workspace)).toEqual([]);
  expect(filesUnder(box.home).map(box.read).join()).not.toMatch(/Mend the parser|example\.com|who you are/);
});

test('the same failure in a second session earns a draft, with one line for the user and none for the model', async () => {
  const box = await gateBox();
  await turn(box, IDENTITY_STEPS);
  const { send } = await playSession(box, IDENTITY_STEPS);
  expect(waitingProposals(box.workspace)).toEqual([]);
  expect(await send(stop())).toEqual({ systemMessage: expect.stringMatching(/^unloop: drafted a lesson .*pending`$/) });
  expect(await send(stop())).toBeUndefined();
  expect(waitingProposals(box.workspace)).toMatchObject([{ isProofSeen: true, project: box.workspace.project.id }]);
  expect([listLessons(box.workspace).lessons, readErrorLog(box.home)]).toEqual([[], []]);
  expect((await inProcess(box)(sessionStart())).systemMessage).toContain('1 proposal pending');
});

test('two failed attempts earn a draft at once, and sessions that meet it while it waits count for the brief', async () => {
  const box = await gateBox();
  await turn(box, HARD_IDENTITY_STEPS);
  expect(waitingProposals(box.workspace)).toHaveLength(1);
  expect(await turn(box, IDENTITY_STEPS)).toBeUndefined();
  approve(box.workspace, waitingProposals(box.workspace)[0].id);
  expect(contextOf(await inProcess(box)(sessionStart()))).toContain('git config user.email');
});

test('fixing the code under work is no lesson, however long it takes', async () => {
  const box = await gateBox();
  const red = failed('npm test', 'FAIL src/sum.test.ts\nAssertionError: expected 3 to be 4');
  await turn(box, [
    red,
    edited('src/sum.ts', 'a', 'b'),
    red,
    edited('src/sum.ts', 'b', 'c'),
    ran('npm test', '1 passed'),
  ]);
  expect(waitingProposals(box.workspace)).toEqual([]);
});

test('a rejected draft does not come back', async () => {
  const box = await gateBox();
  await turn(box, HARD_IDENTITY_STEPS);
  reject(box.workspace, waitingProposals(box.workspace)[0].id);
  expect(await turn(box, HARD_IDENTITY_STEPS)).toBeUndefined();
  expect(waitingProposals(box.workspace)).toEqual([]);
});

test('a failure met in a second project is proposed for all projects, in place of the first draft', async () => {
  const box = await gateBox();
  const cwd = join(box.root, 'other');
  mkdirSync(cwd);
  await turn(box, HARD_IDENTITY_STEPS);
  await turn(box, IDENTITY_STEPS, { cwd });
  const [proposal, ...others] = waitingProposals(box.workspace);
  expect(others).toEqual([]);
  approve(box.workspace, proposal.id);
  expect(listLessons(box.workspace).lessons).toMatchObject([{ home: 'global' }]);
});

test('a wrong folder met in a second project stays a lesson of that project', async () => {
  const box = await gateBox();
  const cwd = join(box.root, 'other');
  mkdirSync(cwd);
  const stepsIn = (folder) => [
    failed('npm test', 'npm error enoent Could not read package.json: Error: ENOENT'),
    ran(`cd ${folder} && npm test`, 'Tests  3 passed (3)'),
  ];
  await turn(box, stepsIn('web'), { cwd });
  await turn(box, stepsIn('app'));
  await turn(box, stepsIn('app'));
  approve(box.workspace, waitingProposals(box.workspace)[0].id);
  expect(listLessons(box.workspace).lessons).toMatchObject([
    { home: 'project', fix: expect.stringContaining('run it in `app`') },
  ]);
});

test("a transcript that lags past the session's end is drafted when the next one starts", async () => {
  const box = await gateBox();
  const { send, file } = await playSession(box, HARD_IDENTITY_STEPS);
  const whole = box.read(file);
  box.write(file, whole.slice(0, -200));
  expect(await send(stop())).toBeUndefined();
  await send({ hook_event_name: 'SessionEnd' });
  expect(waitingProposals(box.workspace)).toEqual([]);
  box.write(file, whole);
  expect((await inProcess(box)(sessionStart())).systemMessage).toContain('unloop pending');
  expect(waitingProposals(box.workspace)).toHaveLength(1);
});

test("a subagent's recovery is drafted from its own transcript", async () => {
  const box = await gateBox();
  const { send, file } = await playSession(box, HARD_IDENTITY_STEPS, { agent_id: 'a1' });
  const folder = join(file.replace(/\.jsonl$/, ''), 'subagents');
  mkdirSync(folder, { recursive: true });
  renameSync(file, join(folder, 'agent-a1.jsonl'));
  expect((await send({ ...stop(), agent_id: undefined })).systemMessage).toContain('drafted a lesson');
});

test('capture: off drafts nothing', async () => {
  const box = await gateBox();
  box.configure({ capture: 'off' });
  expect(await turn(box, HARD_IDENTITY_STEPS)).toBeUndefined();
  expect(waitingProposals(box.workspace)).toEqual([]);
});

test('capture: auto saves the lesson and says how to undo it, after which it stays away', async () => {
  const box = await gateBox();
  box.configure({ capture: 'auto' });
  expect((await turn(box, HARD_IDENTITY_STEPS)).systemMessage).toMatch(/saved a lesson .*unloop undo \w{8}/);
  expect(listLessons(box.workspace).lessons).toMatchObject([{ home: 'project', proof: 'seen' }]);
  undo(box.workspace);
  await turn(box, HARD_IDENTITY_STEPS);
  expect(listLessons(box.workspace).lessons).toEqual([]);
});

test('a later, better recovery improves the waiting draft, without another line for the user', async () => {
  const box = await gateBox();
  const meet = failed('make check', 'the widget catalogue is empty, cannot check');
  const fixIn = () => fromStored(waitingProposals(box.workspace)[0].changes[0]).after;
  await turn(box, [meet, meet, ran('make reindex'), ran('make fill'), ran('make check')]);
  expect(fixIn()).toContain('make reindex');
  expect(await turn(box, [meet, ran('make fill'), ran('make check')])).toBeUndefined();
  expect(waitingProposals(box.workspace)).toHaveLength(1);
  expect(fixIn()).toContain('Before `make check`, run `make fill`.');
});

test('`pending` drafts what a session left behind when it ended without a stop', async () => {
  const box = await gateBox();
  await playSession(box, HARD_IDENTITY_STEPS);
  expect((await box.json(['pending'])).proposals).toMatchObject([{ origin: 'capture', proofSeen: true }]);
  expect((await box.json(['pending'])).proposals).toHaveLength(1);
});
