import { expect, test } from 'vitest';
import { configSchema } from '../../config/schema.ts';
import { noteUserMessage, observe } from '../../detector/window.ts';
import { attemptOf, fails, play } from './story.ts';

const push = fails('git push', 'fatal: Authentication failed');

test.each([
  ['I have logged in', undefined],
  ['try again', undefined],
  ['再试一次', undefined],
  ['continue', 'blind-repeat'],
  ['OK, go on.', 'blind-repeat'],
])('a retry after the user says "%s" is named %s', (message, rule) => {
  const window = noteUserMessage(play([push]).window, message);
  expect(observe(window, attemptOf(push), configSchema.parse({})).loop?.rule).toBe(rule);
});
