import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findAgent } from '../../agents/list.ts';
import { openWorkspace } from '../../config/workspace.ts';
import { replay } from '../../hooks/replay.ts';
import { reminderFor } from '../../hooks/steps/remind/notes.ts';
import { scan } from '../../reports/scan/run.ts';
import { Thread } from '../../reports/scan/thread.ts';
import { jsonLines } from '../../scripts/sample/session.ts';
import { contextOf, edit, failure, prompt, success } from '../support/claude-payloads.ts';
import { inProcess } from '../support/in-process.ts';
import { ended, rowsOf, started, timedOut } from '../support/jobs.ts';
import { sandbox } from '../support/sandbox.ts';
import { START } from '../support/transcripts.ts';

const ERRORS = ['Error: the cart is empty', 'Error: connect ECONNREFUSED 127.0.0.1:5432'];

/** What may happen next. Each gives its payloads. */
const MOVES = {
  fails: () => [failure('npm test', ERRORS[0])],
  'fails otherwise': () => [failure('npm test', ERRORS[1])],
  'another fails': () => [failure('./check.sh', ERRORS[0])],
  passes: () => [success('npm test', 'ok')],
  edits: (_box, name) => [edit('cart.ts', 'before', name)],
  'an ignored change': () => [success('touch stamp')],
  'an ignored failure': () => [failure('touch stamp', ERRORS[0])],
  'the user asks': () => [prompt('Please try that once more')],
  'the user says to go on': () => [prompt('continue')],
  'times out': (_box, name) => [timedOut('npm test', name)],
  'fails in the background': (box, name) => [started('npm test', name), ended(box, name, 1, ERRORS[0], 'npm test')],
};

function payloadsOf(box, moves) {
  const session_id = randomUUID();
  return moves
    .flatMap((move, index) => MOVES[move](box, `b${index}`))
    .map((payload, index) => {
      const timestamp = new Date(START + index * 5000).toISOString();
      return { ...payload, session_id, cwd: box.project, timestamp };
    });
}

const remindersIn = (replies) => replies.flatMap((reply) => contextOf(reply)?.match(/Observed: .*/) ?? []);

async function live(box, payloads) {
  const replies = [];
  for (const payload of payloads) replies.push(await inProcess(box)(payload, Date.parse(payload.timestamp)));
  return remindersIn(replies);
}

async function replayed(box, payloads) {
  const replies = [];
  const file = box.write('payloads.jsonl', jsonLines(payloads));
  for await (const { reply } of replay(file, findAgent('claude'), box.host)) replies.push(reply);
  return remindersIn(replies);
}

async function scanned(box, payloads) {
  const paths = [box.write('transcript.jsonl', jsonLines(rowsOf(box, payloads)))];
  return (await scan(await openWorkspace(box.host, box.project), { paths })).findings.loops;
}

test('hooks, replay and scan find the same loops at the same counts', async () => {
  const box = sandbox();
  box.write(join(box.home, 'config.json'), JSON.stringify({ ignore: { commands: ['touch *'] } }));
  const added = vi.spyOn(Thread.prototype, 'add');
  onTestFinished(() => added.mockRestore());
  const move = fc.oneof(fc.constant('fails'), fc.constantFrom(...Object.keys(MOVES)));
  let reminders = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(move, { minLength: 3, maxLength: 14, size: 'max' }), async (moves) => {
      const payloads = payloadsOf(box, moves);
      const expected = await live(box, payloads);
      reminders += expected.length;
      expect(await replayed(box, payloads)).toEqual(expected);
      added.mockClear();
      await scanned(box, payloads);
      const due = added.mock.results.flatMap(({ value }) => (value?.loop?.isReminderDue ? value.loop : []));
      expect(due.map((loop) => reminderFor(loop).text)).toEqual(expected);
    }),
    { numRuns: 40 },
  );
  expect(reminders).toBeGreaterThan(10);
});

test('retries that the user asked for are no loop, live or in a scan', async () => {
  const box = sandbox();
  const payloads = payloadsOf(box, ['fails', 'the user asks', 'fails', 'the user asks', 'fails']);
  expect([await live(box, payloads), (await scanned(box, payloads)).count]).toEqual([[], 0]);
});
