import { expect, test } from 'vitest';
import { MINUTE } from '../../../../config/durations.ts';
import { failed } from '../../../../scripts/sample/session.ts';
import { playSession } from '../../../support/capture.ts';
import { contextOf, success } from '../../../support/claude-payloads.ts';
import { KNOWN, REFUSED, reviewed } from '../../../support/reviewer.ts';
import { startService } from '../../../support/service.ts';

const asking = () => reviewed({}, { backend: 'agent' });

const report = (service, box, overrides = {}) =>
  service.call('report_review', {
    requestId: box.calls()[0].id,
    confidence: 0.9,
    reason: 'Same.',
    ...KNOWN,
    ...overrides,
  });

test('the main agent is asked, briefly, and a subagent is not', async () => {
  const box = asking();
  expect(contextOf(await box.loop({ agent_id: 'helper' }))).not.toContain('report_review');
  const request = contextOf(await box.loop())
    .split('\n\n')
    .at(-1);
  expect(request).toMatch(/subagent.*start-the-database.*report_review/);
  expect(request).toContain(box.calls()[0].id);
  expect(request.length).toBeLessThan(500);
});

test('a report recalls the lesson and proposes a wider trigger, and a second one is refused', async () => {
  const box = asking();
  const session = await playSession(box, [failed('npm test', REFUSED), failed('npm test', REFUSED)]);
  const service = await startService(box);
  expect((await report(service, box)).isError).toBeUndefined();
  expect((await report(service, box, { verdict: 'routine_failure' })).isError).toBe(true);
  expect(box.calls()).toMatchObject([{ verdict: 'known_loop', isolation: 'prompt_only' }]);
  expect(contextOf(await session.send(success('ls')))).toContain('./scripts/db-up');
  expect(await box.proposals()).toMatchObject([{ origin: 'review' }]);
});

test.for([
  ['another request id', { requestId: 'mine' }, 0, /No review/],
  ['an invented lesson', { lesson: 'invented' }, 0, /uncertain: .*no lesson/],
  ['a delay of six minutes', {}, 6 * MINUTE, /uncertain: .*too late/],
])('a report with %s is told so, and recalls nothing', async ([, overrides, age, message]) => {
  const box = asking();
  await box.loop({}, Date.now() - age);
  const { isError, content } = await report(await startService(box), box, overrides);
  expect([isError, content[0].text]).toEqual([true, expect.stringMatching(message)]);
  expect(await box.send(success('ls'))).toBeUndefined();
});

test('the agent cannot answer in the place of a sandboxed reviewer, and is not shown the tool', async () => {
  const box = reviewed({ waits: true });
  await box.loop();
  const service = await startService(box);
  expect(JSON.stringify(await service.request('tools/list', {}))).not.toContain('report_review');
  expect((await report(service, box)).isError).toBe(true);
  box.release();
  await box.settled();
  expect(box.calls()).toMatchObject([{ verdict: 'novel_exploration' }]);
});
