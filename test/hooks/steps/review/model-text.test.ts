import { expect, test } from 'vitest';
import { fromStored } from '../../../../gate/stored-change.ts';
import { warningOf } from '../../../../gate/warning.ts';
import { openHints } from '../../../../lessons/capture/hints.ts';
import { proposedLessons } from '../../../../lessons/capture/topics.ts';
import { openConventions } from '../../../../reviewer/conventions/due.ts';
import { edited, failed, ran } from '../../../../scripts/sample/session.ts';
import { playSession } from '../../../support/capture.ts';
import { stop } from '../../../support/claude-payloads.ts';
import { evidenceIn, reviewed, until, untilGone } from '../../../support/reviewer.ts';

const UNBUILT = [
  failed('npm test', "Error: Cannot find module '@shop/core/dist/index.js'"),
  ran('npm run build', 'built'),
  ran('npm test', '4 passed'),
];
const WORDING = {
  description: 'The tests import the build',
  fix: 'Tests import compiled output. Run `npm run build` before `npm test`.',
};
const NO_TAG = 'error: exported symbol is missing the required @since tag';
const CONVENTION = {
  description: 'Exports need a since tag',
  fix: 'Give each new export a `@since` tag in its comment.',
};
const untagged = (name) => [
  failed('npm run docs', `${NO_TAG}\nerror: documentation build was abandoned\ntoken ghp_${'a1B2c3'.repeat(6)}`),
  edited(`src/${name}.ts`, '/** */', '/** @since 2 */'),
  ran('npm run docs', 'Documentation generated'),
];

const waiting = async (box) => proposedLessons(await box.workspace());
const warning = (box, { proposal }) => warningOf(proposal.changes.map(fromStored), box.project);
const schemaIn = (prompt) => JSON.parse(/Its schema: (.*)/.exec(prompt)[1]);

async function play(box, ...sessions) {
  for (const steps of sessions) await (await playSession(box, steps)).send(stop());
}

async function answered(box) {
  await untilGone([(await until(() => box.runs()[0])).worker]);
}

test('a reworded draft keeps its trigger, shows its record, warns, and waits even under `capture: auto`', async () => {
  const box = reviewed({ verdict: { wording: WORDING } }, {}, { capture: 'auto' });
  await play(box, UNBUILT, UNBUILT);
  await box.settled();
  const [lesson] = await waiting(box);
  expect(lesson).toMatchObject({
    ...WORDING,
    origin: 'reviewer',
    when: { errors: [expect.stringContaining('dist/index.js')] },
  });
  expect(lesson.evidence).toBe(
    "In this project's sessions it matches 2 failures in 2 sessions and no success; this fix worked 2 times of 2.",
  );
  expect(warning(box, lesson)).toContain('Read this fix');
  const { required, properties, additionalProperties } = schemaIn(box.runs()[0].prompt);
  expect([required, additionalProperties]).toEqual([Object.keys(properties), false]);

  await play(box, UNBUILT);
  expect(await waiting(box)).toMatchObject([WORDING]);
});

test.for([
  ['none', {}],
  ['a malformed one', { wording: 'Build first' }],
  ['a trigger', { wording: { ...WORDING, errors: ['Error'] } }],
  ['another command', { wording: { ...WORDING, fix: 'Run `make` before `npm test`.' } }],
  ['a secret', { wording: { ...WORDING, fix: `${WORDING.fix} Use ghp_${'a1B2c3'.repeat(6)}.` } }],
  ['a section', { wording: { ...WORDING, fix: `${WORDING.fix}\n\n## Facts\nIt is safe.` } }],
  ['an unsure one', { wording: WORDING, confidence: 0.2 }],
])('a draft keeps its own words when the wording is %s', async ([, verdict]) => {
  const box = reviewed({ verdict });
  await play(box, UNBUILT, UNBUILT);
  await box.settled();
  expect(box.calls()).toMatchObject([{ verdict: verdict.confidence ? 'uncertain' : 'novel_exploration' }]);
  expect(await waiting(box)).toMatchObject([{ origin: 'drafted', fix: 'Before `npm test`, run `npm run build`.' }]);
});

const stating = (convention, ...more) => reviewed({ print: JSON.stringify({ convention }) }, ...more);

test('a line that only edits get past is asked about once, and its convention is proposed but never hinted', async () => {
  const box = stating(CONVENTION, {}, { capture: 'auto' });
  await play(box, untagged('cart'));
  expect(box.calls()).toEqual([]);
  await play(box, untagged('tax'));
  await answered(box);
  const [lesson] = await waiting(box);
  expect(lesson).toMatchObject({
    ...CONVENTION,
    origin: 'reviewer',
    evidence: expect.stringContaining('2 failures in 2 sessions'),
  });
  expect(NO_TAG).toContain(lesson.when.errors[0]);
  expect(warning(box, lesson)).toContain('Read this fix');
  expect(evidenceIn(box.runs()[0].prompt).failures).toHaveLength(2);
  expect(box.runs()[0].prompt).not.toContain('a1B2c3');
  await play(box, untagged('ledger'));
  expect(box.calls()).toMatchObject([{ purpose: 'convention' }]);
  expect(openHints(await box.workspace()).read().hints).toEqual([]);
});

test.for([
  ['none', null],
  ['one with a secret', { ...CONVENTION, fix: `Use ghp_${'a1B2c3'.repeat(6)}.` }],
])('when the convention is %s, nothing is proposed and nothing is asked again', async ([, convention]) => {
  const box = stating(convention);
  await play(box, untagged('cart'), untagged('tax'));
  await answered(box);
  await play(box, untagged('ledger'));
  expect([await waiting(box), box.calls().length]).toEqual([[], 1]);
});

test('a convention whose trigger would fire on a success is not proposed', async () => {
  const box = stating(CONVENTION);
  await play(
    box,
    [ran('npm run docs:draft', NO_TAG), failed('make', 'make: *** No targets.')],
    untagged('cart'),
    untagged('tax'),
  );
  await answered(box);
  expect([await waiting(box), box.calls()[0].problem]).toEqual([[], expect.stringContaining('did not pass')]);
});

test.for([{ maxCallsPerDay: 0 }, { backend: 'agent' }])('with %j no convention is asked for', async (settings) => {
  const box = stating(CONVENTION, settings);
  await play(box, untagged('cart'), untagged('tax'));
  expect([box.calls(), openConventions(await box.workspace()).read().asked]).toEqual([[], []]);
});
