// Each threshold has a story on either side of it, so that moving it in any direction fails a test.

import { expect, test } from 'vitest';
import { acrossEdits, edits, failed, fails, passes, reads, reminders, suite, times } from '../story.ts';

const letters = (count) => [...'abcdefghijklmnopqrstuvwxyz'.slice(0, count)];
const red = fails('npm test', suite({ tax: 'expected 10 to be 12' }));
const findings = (names) => fails('tsc', names.map((name) => `a.ts(1,1): error TS2304: No ${name}`).join('\n'));
/** Of `all` findings, `kept` are in every run and the rest belong to this one. */
const partly = (kept, all) => (run) => findings(letters(all).map((name, at) => (at < kept ? name : name + run)));
const crash = (print, { distance = 1, errors = 1 } = {}) =>
  fails('./load', [print, ...letters(distance - 1), ...letters(errors).map((key) => `fatal: no ${key}`)].join('\n'));
const crashes = (shape) => acrossEdits(...[...'xyz'].map((print) => crash(print, shape)));
const files = (count) => letters(count).map((name) => edits(name));
const calls = (count) => [edits(), ...times(count - 1, reads('a'))];
const absent = (path) => failed(reads(path), 'File does not exist.');
const guesses = (count, between) =>
  letters(count).flatMap((name) => [...times(between, reads('x')), fails(`./${name}`, `./${name}: not found`)]);
const narrowing = (count) =>
  letters(count).map((name, at) => fails(`vitest ${name}`, suite({ tax: 'expected 10 to be 12' }, 40 - at)));
const noisy = (padding) => [
  passes('./load z', `error: offline\n${'x'.repeat(padding)}`),
  ...letters(3).map((name) => fails(`./load ${name}`, 'error: offline')),
];
const long = (changeAt) => (run) =>
  findings(letters(20).map((name, at) => (changeAt.includes(at) ? name + run : name)));

test.each([
  ['half of the errors stay', ...[partly(1, 2), partly(4, 9)].map((run) => acrossEdits(...[...'xyzz'].map(run)))],
  ['nine errors in ten stay', ...[partly(9, 10), partly(8, 9)].map((run) => acrossEdits(...[...'xyz'].map(run)))],
  [
    'one sighting has other details',
    ...['xyy', 'xyz'].map((prints) => acrossEdits(...[...prints].map((print) => crash(print)))),
  ],
  ['what differs is five lines from the error', crashes({ distance: 5 }), crashes({ distance: 4 })],
  ['three error lines stay, whatever is around them', crashes({ errors: 3 }), crashes({ errors: 2 })],
  [
    'only the middle of a long list differs',
    ...[long([6, 13]), long([5, 14])].map((run) => acrossEdits(...[...'xyz'].map(run))),
  ],
  [
    'four edited files fade only the oldest sighting',
    [red, ...files(4), red, edits(), red],
    [red, edits(), red, ...files(4), red],
  ],
  [
    '17 calls fade only the oldest sighting',
    [red, ...calls(17), red, edits(), red],
    [red, edits(), red, ...calls(17), red],
  ],
  ['four files are looked for', letters(4).map(absent), letters(3).map(absent)],
  ['three names are run', guesses(3, 0), guesses(2, 0)],
  ['four names are run with looks between', guesses(4, 1), guesses(3, 1)],
  ['two calls stand between guesses', guesses(4, 2), guesses(4, 3)],
  ['a test is narrowed down three times', narrowing(4), narrowing(3)],
  ['a test is retried twice after a pause', ...[2, 1].map((count) => [red, ...times(count, passes('sleep 5'), red)])],
  ['a success printed the error long before its end', noisy(1000), noisy(980)],
])('there is a loop when %s, and none just short of that', (_, loop, short) => {
  expect(reminders(loop).map((reminder) => Number(reminder.split('@')[1]))).toEqual([loop.length - 1]);
  expect(reminders(short)).toEqual([]);
});

test('a retry of an unreachable service is polling from 15 seconds on', () => {
  const retries = times(2, fails('./smoke', 'Connection refused'));
  expect(reminders(retries, { seconds: 14 })).toEqual(['blind-repeat@1']);
  expect(reminders(retries, { seconds: 15 })).toEqual([]);
});

test('polling is a loop after 12 tries that have taken 10 minutes', () => {
  const polls = times(12, fails('./status', 'state: pending'));
  expect(reminders(polls, { seconds: 55 })).toEqual(['endless-polling@11']);
  expect(reminders(polls, { seconds: 54 })).toEqual([]);
  expect(reminders(polls, { seconds: 100 })).toEqual(['endless-polling@11']);
});

test('the window holds 60 attempts and 60 minutes', () => {
  const apart = (count) => [red, ...times(count, reads('a')), red];
  expect(reminders(apart(58))).toEqual(['blind-repeat@59']);
  expect(reminders(apart(59))).toEqual([]);
  expect(reminders(apart(0), { seconds: 3600 })).toEqual(['blind-repeat@1']);
  expect(reminders(apart(0), { seconds: 3601 })).toEqual([]);
});
