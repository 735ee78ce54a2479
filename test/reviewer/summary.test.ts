import { expect, test } from 'vitest';
import { bookCall, reserveCall } from '../../reviewer/call-log.ts';
import { describeReviews, summariseReviews } from '../../reviewer/summary.ts';
import { KNOWN, reviewed } from '../support/reviewer.ts';

test('a reviewer that is off and was never used takes no line', async () => {
  expect(describeReviews(summariseReviews(await reviewed({}, { backend: 'off' }).workspace()))).toEqual([]);
});

test('reported cost adds up, and counts for a call that came to nothing too', async () => {
  const workspace = await reviewed().workspace();
  const book = (session, facts) => bookCall(workspace.home, reserveCall(workspace, session, 'loop').id, facts);
  book('a', { verdict: 'known_loop', costUsd: 0.002, tokens: 1500 });
  book('b', {});
  book('c', { verdict: 'uncertain', costUsd: 0.001, tokens: 700, problem: 'the verdict came too late' });
  expect(describeReviews(summariseReviews(workspace))).toEqual([
    'Reviewer (command): 3 calls, reported cost $0.0030 and 2,200 tokens',
    '  1 known_loop, 1 uncertain, 1 running',
    '  The last call came to nothing: the verdict came too late.',
  ]);
});

test('`status` shows a review and its verdict', async () => {
  const box = reviewed({ verdict: KNOWN });
  await box.loop();
  await box.settled();
  expect((await box.run(['status'])).stdout).toContain(
    'Reviewer (command): 1 call, reported cost none\n  1 known_loop',
  );
  expect((await box.json(['status'])).reviews).toMatchObject({ calls: 1, verdicts: { known_loop: 1 } });
});
