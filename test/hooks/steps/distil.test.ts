import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../config/durations.ts';
import { proposedLessons } from '../../../lessons/capture/topics.ts';
import { reflect } from '../../../reports/reflect/digest.ts';
import { describeLearning, summariseLearning } from '../../../reports/status/learning.ts';
import { enqueue, openJobs } from '../../../reviewer/distil/jobs.ts';
import { runDistilling } from '../../../reviewer/distil/run.ts';
import { edited, ran } from '../../../scripts/sample/session.ts';
import { IDENTITY_STEPS, playSession } from '../../support/capture.ts';
import { sessionStart } from '../../support/claude-payloads.ts';
import { evidenceIn, reviewed, until, untilGone } from '../../support/reviewer.ts';
import { saveSession } from '../../support/transcripts.ts';

const END = { hook_event_name: 'SessionEnd', reason: 'other' };
const NOTHING = {
  description: null,
  fix: null,
  evidence: null,
  errors: null,
  always: null,
  file: null,
  replaces: null,
};
const change = (fields) => ({
  action: 'NEW',
  kind: 'convention',
  name: 'sign-off',
  reason: 'It came up',
  ...NOTHING,
  ...fields,
});
const SIGN_OFF = change({ description: 'Commits', fix: 'Commit with `git commit -s`.' });

const work = (calls, edits) => [
  ...IDENTITY_STEPS,
  ...Array.from({ length: edits }, (_, index) => edited(`page-${index}.ts`, 'old', 'new')),
  ...Array.from({ length: calls - edits - 3 }, (_, index) => ran(`node step-${index}.js`, 'private output')),
];

function distilling(changes, script = {}, settings = {}, config = {}) {
  const box = reviewed({ print: JSON.stringify({ changes }), ...script }, settings, { distill: true, ...config });
  const start = Date.now();
  const jobs = async () => openJobs(await box.workspace()).read();
  return {
    ...box,
    jobs,
    status: async () => describeLearning(summariseLearning(await box.workspace())).join('\n'),
    async store(steps = work(12, 2)) {
      const job = { session: 'a', agent: 'claude', transcript: saveSession(box, steps).file, calls: steps.length };
      enqueue(await box.workspace(start), job);
    },
    /** The worker's part, in this process and so much later. */
    runAfter: async (milliseconds = 0) => runDistilling(await box.workspace(start + milliseconds), reflect),
    async finished() {
      await until(async () => (await jobs()).finished.length > 0);
      await untilGone(box.runs().map(({ worker }) => worker));
    },
  };
}

test('a session of real work is distilled once after it ends, into a proposal and nothing more', async () => {
  const box = distilling([SIGN_OFF], {}, {}, { capture: 'auto', promote: 'auto' });
  box.write('AGENTS.md', '## Commits\n\nKeep them small.\n');
  const session = await playSession(box, work(12, 2));
  expect(box.runs()).toEqual([]);
  await session.send(END);
  await box.finished();
  expect((await box.proposals()).map(({ origin, changes }) => [origin, changes[0]?.action])).toEqual([
    ['reflect', 'EDIT'],
  ]);
  expect(box.read('AGENTS.md')).not.toContain('-s');
  expect(evidenceIn(box.runs()[0].prompt)).toMatchObject({ calls: 12, edits: 2, blockers: [{ failures: 1 }] });
  expect(box.runs()[0].prompt).not.toContain('private output');
  await session.send(sessionStart('resume'));
  await session.send(END);
  expect([(await box.jobs()).jobs, box.calls().map(({ purpose }) => purpose)]).toEqual([[], ['distil']]);
});

test.for([
  [11, 5, 0],
  [12, 1, 0],
  [23, 0, 0],
  [24, 0, 1],
])('%i calls with %i edits make %i model calls, and an empty answer proposes nothing', async ([calls, edits, runs]) => {
  const box = distilling([]);
  await box.store(work(calls, edits));
  await box.runAfter();
  expect([box.runs().length, await box.proposals(), (await box.jobs()).jobs]).toEqual([runs, [], []]);
});

test('nothing is stored or started unless distill is on', async () => {
  const box = distilling([], {}, {}, { distill: false });
  await (await playSession(box, work(24, 2))).send(END);
  expect(await box.jobs()).toEqual({ jobs: [], finished: [] });
});

test("a model's bad change costs only itself, and it cannot name a file of its choice", async () => {
  const box = distilling([
    change({ action: 'EDIT', file: 'README.md', replaces: 'Hello', fix: 'Changed' }),
    change({ kind: 'lesson', description: 'Too broad', errors: ['error'], fix: 'Retry.', evidence: 'None.' }),
    change({ kind: 'preference', name: 'terse', description: 'Summaries', fix: 'Keep them short.' }),
  ]);
  box.write('README.md', 'Hello');
  await box.store();
  await box.runAfter();
  const files = (await box.proposals()).flatMap(({ changes }) => changes.map(({ file }) => file.split(/[\\/]/).at(-1)));
  expect(files).toEqual(['terse.md', 'MEMORY.md']);
});

test('a failing backend is retried with back-off, and then the local draft stands in', async () => {
  const box = distilling([], { exitCode: 1 });
  await box.store();
  const runs: number[] = [];
  for (const minutes of [0, 14, 17, 45, 50]) {
    await box.runAfter(minutes * MINUTE);
    runs.push(box.runs().length);
    if (minutes === 0) expect(await box.status()).toContain('tried again: the backend exited with code 1');
  }
  expect(runs).toEqual([1, 1, 2, 2, 3]);
  expect((await box.proposals()).map(({ origin }) => origin)).toEqual(['capture']);
  expect(await box.status()).toContain('fell back to the local draft: the backend exited with code 1');
});

test('a job survives the death of its worker', async () => {
  const box = distilling([SIGN_OFF], { waits: true });
  await (await playSession(box, work(12, 2))).send(END);
  const { worker, pids } = await until(() => box.runs()[0]);
  process.kill(worker, 'SIGKILL');
  box.release();
  await untilGone([worker, ...pids]);
  await box.runAfter(HOUR);
  expect((await box.proposals()).map(({ origin }) => origin)).toEqual(['reflect']);
});

test('a due job is picked up when the next session starts', async () => {
  const box = distilling([SIGN_OFF]);
  await box.store();
  await box.send(sessionStart());
  await box.finished();
  expect(await box.proposals()).toHaveLength(1);
});

test('a backend that cannot run falls back at once, and status says why', async () => {
  const box = distilling([], {}, { command: ['no-such-reviewer'] });
  await box.store();
  await box.runAfter();
  expect(await box.proposals()).toHaveLength(1);
  expect(await box.status()).toMatch(/fell back to the local draft: .*no-such-reviewer/);
  expect(await distilling([], {}, { backend: 'off' }).status()).toContain('reviewer.backend is "off"');
});

test("the reviewer's caps hold: the job waits for them, for a day at most", async () => {
  const box = distilling([SIGN_OFF], {}, { maxCallsPerDay: 0 });
  await box.store();
  for (const hours of [0, 1, 2, 3]) await box.runAfter(hours * HOUR);
  expect(await box.proposals()).toEqual([]);
  await box.runAfter(25 * HOUR);
  expect([box.runs(), await box.status()]).toEqual([[], expect.stringMatching(/fell back.*caps/)]);
});

test('a distilled lesson shows its record, and one that would fire on successes is left out', async () => {
  const lesson = (name, error) =>
    change({
      kind: 'lesson',
      name,
      description: name,
      errors: [error],
      fix: 'Run `git config user.email`.',
      evidence: 'Seen.',
    });
  const box = distilling([lesson('noisy', 'private output'), lesson('identity', 'Author identity unknown')]);
  await box.store();
  await box.runAfter();
  expect(proposedLessons(await box.workspace())).toMatchObject([
    {
      name: 'identity',
      evidence: expect.stringContaining('1 failure in 1 session and no success; this fix worked 1 time of 1'),
    },
  ]);
});
