import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../../../config/durations.ts';
import { openMutes } from '../../../../hooks/mutes.ts';
import { summariseReviews } from '../../../../reviewer/summary.ts';
import { failure, success } from '../../../support/claude-payloads.ts';
import { refused, reviewed, until } from '../../../support/reviewer.ts';
import { filesUnder } from '../../../support/sandbox.ts';

// The `agent` backend has the same triggers and caps, and starts no process.
const asking = (settings = {}) => reviewed({}, { backend: 'agent', ...settings });
const START = Date.parse('2026-06-01T10:00:00Z');

async function loopOn(box, name, now, session_id = 'session-1') {
  for (const _ of [1, 2]) await box.send({ ...failure(`make ${name}`, `Error: ${name} is missing`), session_id }, now);
}

test('off by default: a loop starts nothing and stores nothing', async () => {
  const box = reviewed({}, { backend: undefined });
  await box.loop();
  expect(filesUnder(box.home).filter((file) => /review[^/\\]*$/.test(file))).toEqual([]);
});

test('a repository cannot turn the reviewer on', async () => {
  const box = reviewed();
  box.write('.unloop/config.json', box.read(join(box.home, 'config.json')));
  box.configure({});
  await box.loop();
  expect(box.calls()).toEqual([]);
});

test('a loop is reviewed at its second failure, and only once', async () => {
  const box = asking({ sessionGapMinutes: 0 });
  const counts = [];
  for (const _ of [1, 2, 3, 4]) {
    await box.send(refused());
    counts.push(box.calls().length);
  }
  expect(counts).toEqual([0, 1, 1, 1]);
});

test('a loop that a lesson matches is not reviewed', async () => {
  const box = asking();
  await box.loop({ error: 'Exit code 2\npsql: could not connect to server' });
  expect(box.calls()).toEqual([]);
});

test.for([{ commands: ['npm *'] }, { rules: ['blind-repeat'] }])('a loop muted by %j is not reviewed', async (mute) => {
  const box = asking();
  openMutes(await box.workspace()).update((mutes) => Object.assign(mutes, mute));
  await box.loop();
  expect(box.calls()).toEqual([]);
});

test('a session gets one call in 15 minutes, and the skipped one spends nothing', async () => {
  const box = asking();
  await loopOn(box, 'alpha', START);
  await loopOn(box, 'beta', START + 14 * MINUTE);
  expect(box.calls()).toHaveLength(1);
  await loopOn(box, 'beta', START + 15 * MINUTE);
  expect(box.calls()).toHaveLength(2);
});

test('all sessions share 12 calls a day, and old calls stay in the totals', async () => {
  const box = asking();
  for (const day of [0, 1, 2]) {
    for (let session = 0; session < 14; session++) await loopOn(box, 'alpha', START + day * DAY, `${day}-${session}`);
    expect(summariseReviews(await box.workspace(START + 3 * DAY))).toMatchObject({
      calls: 12 * (day + 1),
      verdicts: { uncertain: 12 * (day + 1) },
    });
  }
  expect(box.calls().length).toBeLessThan(36);
});

test.for([
  ['subagents of one session', (n) => ({ agent_id: `agent-${n}` }), 1],
  ['sessions', (n) => ({ session_id: `session-${n}` }), 3],
])('the caps hold under the parallel hooks of %s', async ([, who, allowed]) => {
  const box = reviewed({}, { maxCallsPerDay: 3 });
  const all = [1, 2, 3, 4, 5, 6, 7, 8].map(who);
  for (const one of all) await box.send({ ...refused(), ...one });
  await Promise.all(all.map((one) => box.hook({ ...refused(), ...one })));
  await box.settled();
  expect(box.runs()).toHaveLength(allowed);
});

test('a backend that cannot run spends nothing, and is not tried again for the same loop', async () => {
  const box = reviewed({}, { command: ['no-such-model'] });
  await box.loop();
  const workspace = await box.workspace();
  await until(() => summariseReviews(workspace).problem);
  await box.send(refused());
  expect(box.calls()).toEqual([]);
});

/** Calls that look around, with a new failure at the given places. Returns the places at which a review began. */
async function explore(box, { calls, failAt, secondsEach = 11, solves = false }) {
  const reviewedAt = [];
  for (let place = 1; place <= calls; place++) {
    const name = String(place).replace(/\d/g, (digit) => 'klmnopqrst'[digit]);
    const command = `./try-${name}`;
    const payload = failAt(place) ? failure(command, `Error: ${name}Service is not defined`) : success(`cat ${name}`);
    const [now, before] = [START + place * secondsEach * SECOND, box.calls().length];
    await box.send(payload, now);
    if (solves) await box.send(success(command), now);
    if (box.calls().length > before) reviewedAt.push(place);
  }
  return reviewedAt;
}

test.for([
  ['12 calls, 121 s and two failures', { calls: 12, failAt: (n) => n % 6 === 0 }, [12]],
  ['11 calls', { calls: 11, failAt: (n) => n % 2 === 1, secondsEach: 60 }, []],
  ['110 s', { calls: 12, failAt: (n) => n % 6 === 0, secondsEach: 10 }, []],
  ['one failure', { calls: 12, failAt: (n) => n === 12 }, []],
  ['failures that get solved', { calls: 12, failAt: (n) => n % 3 === 0, solves: true }, []],
  ['a minute a call', { calls: 40, failAt: (n) => n % 3 === 0, secondsEach: 60 }, [12, 36]],
  ['20 s a call', { calls: 60, failAt: (n) => n % 3 === 0, secondsEach: 20 }, [12, 57]],
])('failing activity with %s', async ([, activity, expected]) => {
  expect(await explore(asking({ sessionGapMinutes: 0 }), activity)).toEqual(expected);
});

test('failing activity needs enough different actions', async () => {
  expect(await explore(asking({ activity: { actions: 13 } }), { calls: 12, failAt: (n) => n % 6 === 0 })).toEqual([]);
});
