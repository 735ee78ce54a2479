import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RULE_NAMES } from '../../detector/rules/index.ts';
import { signCall } from '../../detector/sign-call.ts';
import { findUnchangedFailure, remindedRule, windowSchema, withdraw } from '../../detector/window.ts';
import { reminderFor } from '../../hooks/steps/remind/notes.ts';
import { acrossEdits, callOf, digest, edits, fails, passes, play, reminders, suite, times } from './story.ts';

const tax = suite({ 'adds tax': 'expected 10 to be 12' });
const red = fails('npm test', tax);
const repeated = (steps, next = steps[0]) => findUnchangedFailure(play(steps).window, signCall(callOf(next), digest));

test('a loop is reminded of once, and again when its count doubles, however short the window', () => {
  const steps = reminders(times(40, red), { config: { window: { maxCalls: 4 } } });
  expect(steps).toEqual([1, 3, 7, 15, 31].map((step) => `blind-repeat@${step}`));
  expect(reminders(acrossEdits(...times(7, red)))).toEqual(['stall@4', 'stall@10']);
});

test('a loop stays one loop when another rule comes to see it', () => {
  const { loops } = play([...acrossEdits(red, red, red), red]);
  expect(loops.at(-1)).toMatchObject({ rule: 'blind-repeat', key: loops.at(-2).key, isReminderDue: false });
});

test('alternating edits and the alternating failures that follow them are one loop', () => {
  const other = fails('npm test', suite({ rounds: 'no' }));
  const [forth, back] = [edits('a', 'x', 'y'), edits('a', 'y', 'x')];
  expect(reminders([red, forth, other, back, red, forth, other])).toEqual(['oscillation@5']);
});

test('after a success the same failure starts a new loop', () => {
  expect(reminders([red, red, passes('npm test'), red, red])).toEqual(['blind-repeat@1', 'blind-repeat@4']);
});

test('an unchanged retry is found, with the rule that warned of it', () => {
  const { window } = play([red, red]);
  expect(remindedRule(window, findUnchangedFailure(window, signCall(callOf(red), digest)))).toBe('blind-repeat');
  const once = play([red]).window;
  expect(remindedRule(once, once.attempts[0])).toBeUndefined();
});

test.each(
  Object.entries({
    'follows a change': [[red, red, edits()]],
    'changes something first': [times(2, fails('rm -rf dist && npm test', tax))],
    'reads the output differently': [[red, red], passes('npm test > /tmp/out.log')],
    waits: [times(2, fails('sleep 5 && ./status', 'down'))],
    'follows a wait': [[...times(2, fails('./status', 'down')), passes('sleep 5')]],
    'may have a longer time limit': [times(2, fails('./train', 'Command timed out after 2m', 143))],
    'was cut off by timeout': [times(2, fails('timeout 5 ./train', '', 124)), passes('timeout 500 ./train')],
  }),
)('a call that %s is no unchanged retry', (_, [steps, next]) => {
  expect(repeated(steps, next)).toBeUndefined();
});

test('a withdrawn attempt is gone from the window and from its loop', () => {
  const { window } = play([red, red]);
  const [, presumed] = window.attempts;
  const after = withdraw(window, presumed.id);
  expect(after.attempts).toEqual(window.attempts.slice(0, 1));
  expect(remindedRule(after, presumed)).toBeUndefined();
});

test('a stored window with weighted lines opens whole', () => {
  const stored = JSON.parse(readFileSync(new URL('../fixtures/formats/v2/window.json', import.meta.url), 'utf8'));
  expect(windowSchema.parse(stored)).toEqual(stored);
});

test('the window holds no text', () => {
  const steps = [
    fails('canary --canary | grep canary', 'canary: command not found'),
    edits('canary', 'canary', 'canary!'),
  ];
  expect(JSON.stringify(play(steps).window)).not.toContain('canary');
});

test.each(RULE_NAMES)('the reminder of %s is short, and says what was seen and what to do', (rule) => {
  const { observed, text } = reminderFor({ rule, attempts: times(500, {}) });
  expect(observed).toContain('500');
  expect(text).toMatch(/^Observed: .*not retry unchanged.*different hypothesis\. \w/);
  expect(`[unloop] ${text}`.length).toBeLessThanOrEqual(500);
});
