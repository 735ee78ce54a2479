import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { MINUTE } from '../../../../config/durations.ts';
import { waitingProposals } from '../../../../gate/inbox.ts';
import { listLessons } from '../../../../lessons/file/library.ts';
import { ran } from '../../../../scripts/sample/session.ts';
import { HARD_IDENTITY_STEPS, IDENTITY_STEPS, playSession } from '../../../support/capture.ts';
import { contextOf, prompt, sessionStart, stop } from '../../../support/claude-payloads.ts';
import { evidenceIn, KNOWN, reviewed, until, untilGone } from '../../../support/reviewer.ts';

const ROUTINE = { verdict: 'routine_failure' };
/** So that the first review is that of the proposal, not of the loop before it. */
const NO_LOOP_REVIEW = { loopFailures: 9 };

const origins = async (box) => (await box.proposals()).map(({ origin }) => origin);

async function solveAndEnd(box) {
  const session = await playSession(box, HARD_IDENTITY_STEPS);
  await session.send(stop());
  await session.send({ hook_event_name: 'SessionEnd' });
  return session;
}

const OUTCOMES = [
  ['novel', {}, ['capture']],
  ['uncertain', { verdict: { verdict: 'uncertain' } }, ['capture']],
  ['doubtfully routine', { verdict: { ...ROUTINE, confidence: 0.4 } }, ['capture']],
  ['a crash', { exitCode: 1 }, ['capture']],
  ['routine', { verdict: ROUTINE }, []],
  ['known', { verdict: KNOWN }, ['review']],
];

test.for(OUTCOMES)('a draft waits for its verdict, past the end of its session: %s', async ([, script, expected]) => {
  const box = reviewed({ ...script, waits: true }, NO_LOOP_REVIEW);
  await solveAndEnd(box);
  expect(await origins(box)).toEqual([]);
  box.release();
  await box.settled();
  expect(box.calls()).toMatchObject([{ purpose: 'proposal' }]);
  expect(evidenceIn(box.runs()[0].prompt).draft).toContain('git config user.email');
  expect(await origins(box)).toEqual(expected);
});

test.for(OUTCOMES)(
  'the verdict on the loop serves for its draft, with no second call: %s',
  async ([, script, expected]) => {
    const box = reviewed(script, { sessionGapMinutes: 0 });
    const session = await playSession(box, HARD_IDENTITY_STEPS);
    await box.settled();
    await session.send(stop());
    expect(box.calls()).toMatchObject([{ purpose: 'loop' }]);
    expect(await origins(box)).toEqual(expected);
  },
);

test.for([
  [{}, ['capture']],
  [ROUTINE, []],
])('a draft waits for the review of its loop that is still running: %j', async ([verdict, expected]) => {
  const box = reviewed({ verdict, waits: true });
  await solveAndEnd(box);
  expect(await origins(box)).toEqual([]);
  box.release();
  await box.settled();
  expect(await origins(box)).toEqual(expected);
});

test.for([{ maxCallsPerDay: 0 }, { backend: 'agent' }])('with %j a draft is proposed at once', async (settings) => {
  const box = reviewed({}, settings);
  const reply = await (await playSession(box, HARD_IDENTITY_STEPS)).send(stop());
  expect(contextOf(reply)).toBeUndefined();
  expect(await origins(box)).toEqual(['capture']);
});

test.for([
  ['novel_exploration', ['capture']],
  ['uncertain', []],
])('a failure that was met only once and judged %s is proposed: %j', async ([verdict, expected]) => {
  const box = reviewed({ verdict: { verdict } }, { activity: { calls: 2, actions: 1, seconds: 0, failures: 1 } });
  const session = await playSession(box, [ran('ls'), ...IDENTITY_STEPS]);
  await box.settled();
  await session.send(stop());
  expect(box.calls()).toMatchObject([{ purpose: 'activity' }]);
  expect(await origins(box)).toEqual(expected);
});

test('a backend that cannot run loses no draft', async () => {
  const box = reviewed({}, { ...NO_LOOP_REVIEW, command: ['no-such-model'] });
  await solveAndEnd(box);
  await until(async () => (await origins(box)).length > 0);
  // No reviewer ran that could tell the worker's pid, and it still writes after it has proposed.
  await until(() => !execaSync('ps', ['-Aww', '-o', 'args']).stdout.includes(`worker ${box.project}`));
  expect(box.calls()).toEqual([]);
});

test('the draft of a worker that was killed is proposed by a later session', async () => {
  const box = reviewed({ verdict: ROUTINE, waits: true }, NO_LOOP_REVIEW);
  await solveAndEnd(box);
  const { worker, pids } = await until(() => box.runs()[0]);
  process.kill(worker, 'SIGKILL');
  box.release();
  await untilGone([worker, ...pids]);
  const later = Date.now() + 2 * MINUTE;
  await box.send(sessionStart(), later);
  expect(waitingProposals(await box.workspace(later))).toMatchObject([{ origin: 'capture' }]);
});

test('a reviewed draft is saved under `capture: auto`, and the user is told once', async () => {
  const box = reviewed({}, NO_LOOP_REVIEW, { capture: 'auto' });
  const session = await playSession(box, HARD_IDENTITY_STEPS);
  await session.send(stop());
  await box.settled();
  expect(listLessons(await box.workspace()).lessons).toHaveLength(2);
  expect((await session.send(prompt('Thanks'))).systemMessage).toMatch(/saved a lesson.*unloop undo/);
  expect(await session.send(prompt('Next, the docs'))).toBeUndefined();
});
