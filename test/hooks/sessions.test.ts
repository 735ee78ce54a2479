import { existsSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../config/durations.ts';
import { before, contextOf, edit, failure, prompt, sessionStart, stop, success } from '../support/claude-payloads.ts';
import { attemptsOf, inProcess, sessionsOf } from '../support/in-process.ts';
import { filesUnder, sandbox } from '../support/sandbox.ts';

const fails = () => failure('./check', 'error: column owner_id is missing');

test('sessions and subagents each have their own window', async () => {
  const hook = inProcess(sandbox());
  for (const who of [{}, { session_id: 'other' }, { agent_id: 'helper' }]) {
    expect(await hook({ ...fails(), ...who })).toBeUndefined();
  }
  expect(contextOf(await hook({ ...fails(), agent_id: 'helper' }))).toContain('[unloop]');
});

test('the window outlives compaction', async () => {
  const hook = inProcess(sandbox());
  await hook(fails());
  await hook(sessionStart('compact'));
  expect(contextOf(await hook(fails()))).toContain('[unloop]');
});

test('two registrations do not count a call or give a note twice', async () => {
  const box = sandbox();
  const replies = [];
  for (const payload of [fails(), fails()].flatMap((one) => [one, one])) replies.push(await inProcess(box)(payload));
  expect(replies.map(Boolean)).toEqual([false, false, true, false]);
  expect(sessionsOf(box)[0].callCount).toBe(2);
});

test('the window is bounded, and the count of attempts is not', async () => {
  const box = sandbox();
  box.configure({ window: { maxCalls: 5 } });
  for (let count = 0; count < 12; count++) await inProcess(box)(success(`./step ${count}`));
  expect(attemptsOf(box)).toHaveLength(5);
  expect((await box.json(['status'])).attempts).toBe(12);
});

test('a session idle for 7 days is swept, and its calls still count', async () => {
  const box = sandbox();
  const hook = inProcess(box);
  for (const [session_id, idleDays] of [
    ['old', 8],
    ['recent', 6],
  ]) {
    const earlier = existsSync(box.home) ? filesUnder(box.home) : [];
    await hook({ ...fails(), session_id });
    const then = new Date(Date.now() - idleDays * DAY);
    for (const file of filesUnder(box.home)) if (!earlier.includes(file)) utimesSync(file, then, then);
  }
  await hook(sessionStart());
  expect(attemptsOf(box)).toHaveLength(1);
  expect((await box.json(['status'])).attempts).toBe(2);
});

test('no command, path, output or prompt of a watched session reaches the disk', async () => {
  const box = sandbox();
  const failing = () => failure('./canary-command --canary-flag', 'error: canary-output is missing');
  const payloads = [
    sessionStart(),
    prompt('canary-prompt'),
    before('./canary-pending'),
    failing(),
    failing(),
    edit(join(box.project, 'canary-path.ts'), 'canary-old', 'canary-new'),
    success('cat canary-file', 'canary-content'),
    stop(),
  ];
  for (const payload of payloads) await box.hook({ ...payload, session_id: 'canary-session' });
  expect((await box.json(['status'])).attempts).toBe(5);
  const stored = filesUnder(box.userHome).map((file) => `${file}\n${readFileSync(file, 'latin1')}`);
  expect(stored.filter((text) => text.includes('canary'))).toEqual([]);
});

test('digests differ between installs', async () => {
  const boxes = [sandbox(), sandbox()];
  for (const box of boxes) await inProcess(box)({ ...fails(), cwd: '/' });
  const [first, second] = boxes.map((box) => attemptsOf(box)[0].action);
  expect(first).not.toBe(second);
});

test.skipIf(process.platform === 'win32')('all state is private to the user', async () => {
  const box = sandbox();
  for (const payload of [sessionStart(), fails(), fails(), { hook_event_name: 7 }]) await box.hook(payload);
  const paths = [box.home, ...readdirSync(box.home, { recursive: true }).map((name) => join(box.home, name))];
  expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

test('UNLOOP_DISABLE=1 turns the hook off', async () => {
  const box = sandbox();
  const input = JSON.stringify({ session_id: 's', ...fails() });
  const { exitCode, stdout } = await box.run(['hook', 'claude'], { input, env: { UNLOOP_DISABLE: '1' } });
  expect([exitCode, stdout, existsSync(box.home)]).toEqual([0, '', false]);
});

test('a call id that is used again in a later turn is a new call; one that arrives out of order is not', async () => {
  const box = sandbox();
  const hook = inProcess(box);
  const ended = fails();
  const begun = { ...ended, hook_event_name: 'PreToolUse' };
  for (const payload of [ended, begun, ended]) expect(await hook(payload, 10_000)).toBeUndefined();
  await hook(begun, 15_000);
  expect(contextOf(await hook(ended, 16_000))).toContain('[unloop]');
  expect(sessionsOf(box)[0].callCount).toBe(2);
});
