import { expect, test } from 'vitest';
import { contextOf, failure, prompt, success } from '../../support/claude-payloads.ts';
import { sandbox } from '../../support/sandbox.ts';

const noRule = () => failure('make integration', "make: *** No rule to make target 'integration'.  Stop.", 2);

test('a blind retry is reminded once, and again only when the count doubles', async () => {
  const { hook } = sandbox();
  const reminded = [];
  for (let count = 1; count <= 9; count++) {
    if (await hook(noRule())) reminded.push(count);
  }
  expect(reminded).toEqual([2, 4, 8]);
});

test('the model is told what to do, and the user gets one line', async () => {
  const { hook } = sandbox();
  await hook(noRule());
  const reply = await hook(noRule());
  expect(reply.hookSpecificOutput.hookEventName).toBe('PostToolUseFailure');
  expect(contextOf(reply)).toMatch(/^\[unloop\] .*unchanged.*different hypothesis/s);
  expect(contextOf(reply).length).toBeLessThanOrEqual(500);
  expect(reply.systemMessage).toMatch(/^unloop: [^\n]+$/);
});

test('repeated successes get nothing', async () => {
  const { hook } = sandbox();
  for (let count = 0; count < 5; count++) expect(await hook(success('npm test', 'ok'))).toBeUndefined();
});

test('a retry that the user asks for after changing something is not blind', async () => {
  const { hook } = sandbox();
  await hook(noRule());
  await hook(prompt('I have added that target, try again'));
  expect(await hook(noRule())).toBeUndefined();
});
