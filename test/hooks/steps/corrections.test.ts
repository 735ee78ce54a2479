import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../../config/workspace.ts';
import { describeLearning, summariseLearning } from '../../../reports/status/learning.ts';
import { contextOf, prompt, sessionStart, success } from '../../support/claude-payloads.ts';
import { inProcess } from '../../support/in-process.ts';
import { learningBox } from '../../support/learning.ts';
import { filesUnder } from '../../support/sandbox.ts';
import { startService } from '../../support/service.ts';

async function talking(config = {}) {
  const box = await learningBox({}, 'claude', config);
  const hook = inProcess(box);
  let now = Date.now();
  const send = (payload) => {
    now += 10_000;
    return hook(payload, now);
  };
  return { ...box, send, say: async (text, more = {}) => contextOf(await send({ ...prompt(text), ...more })) };
}

test('a correction is not counted as a loop', async () => {
  const { say, run } = await talking();
  await say('No, use pnpm');
  expect((await run(['status'])).stdout).toContain('0 loop reminders');
});

test('a correction gets one short note, and the same words again get none', async () => {
  const { say } = await talking();
  const note = await say('No, use pnpm');
  expect(note).toMatch(/^\[unloop\] .*one-off, or a lesson.*guard: true.*always: true/);
  expect(note.length).toBeLessThan(320);
  expect(await say('No, use pnpm')).toBeUndefined();
});

test('a rule is heard the first time, and the user is shown nothing', async () => {
  const { send } = await talking();
  const reply = await send(prompt('looks good. btw never push to main'));
  expect(contextOf(reply)).toMatch(/stated a rule/);
  expect(reply.systemMessage).toBeUndefined();
});

test('a rule that has its guard is not proposed twice', async () => {
  const { say, keep } = await talking();
  const fix = 'Never amend a pushed commit.';
  keep({ name: 'no-amend', description: 'Amending', guard: true, commands: ['git commit*--amend*'], fix });
  expect(await say('dont amend a commit once its pushed')).toContain('The lesson no-amend is on this topic');
});

test('the service asks for rules in one line, unless corrections are off or muted', async () => {
  const lineIn = async (box) => {
    const { greeting, request } = await startService(box);
    const { instructions } = greeting.result;
    const { description } = (await request('tools/list', {})).result.tools.find(
      ({ name }) => name === 'propose_change',
    );
    expect(description.match(/When the user.*/)?.[0]).toBe(instructions);
    return instructions;
  };
  const box = await talking();
  expect(await lineIn(box)).toMatch(/^When the user states a rule.{0,220}$/);
  await box.run(['mute', '--rule', 'correction'], { reject: true });
  expect(await lineIn(box)).toBeUndefined();
  expect(await lineIn(await talking({ corrections: { enabled: false } }))).toBeUndefined();
});

test('task notifications, hook feedback and other agents get none', async () => {
  const { say } = await talking();
  for (const opening of ['<task-notification>', 'Stop hook feedback', '<teammate-message id="a">'])
    expect(await say(`${opening}\n\nNo, that's wrong.`)).toBeUndefined();
  expect(await say("No, that's wrong.", { agent_id: 'helper' })).toBeUndefined();
});

test('an instruction given again is noticed, in this session or another', async () => {
  const { say } = await talking();
  expect(await say('Add a footer. Make sure the linter is happy.')).toBeUndefined();
  expect(await say('Fix the header. Please make sure the linter is happy!')).toMatch(/repeated an instruction/);
  expect(await say('make sure the linter is happy', { session_id: 'next' })).toMatch(/repeated/);
});

test('a repeated request, a prompt sent again and a template are no repeated instruction', async () => {
  const { say, send } = await talking();
  for (const text of ['Run the tests and fix what fails', 'Triage the new issues. Never push to main.']) {
    await say(text);
    await send(success('ls'));
    expect(await say(text, { session_id: 'next' })).toBeUndefined();
  }
  await say('Use the staging database');
  expect(await say('Use the staging database')).toBeUndefined();
});

test('no word of a prompt is stored', async () => {
  const box = await talking();
  await box.say('No, use zanzibar. Always ask quokka first.');
  await box.say('Always ask quokka first.');
  expect(filesUnder(box.home).map(box.read).join()).not.toMatch(/zanzibar|quokka/i);
});

test('an approved correction is in the very next brief, and an unapproved one is not', async () => {
  const box = await talking();
  const lesson = {
    name: 'use-pnpm',
    description: 'Package manager',
    always: true,
    fix: 'Use `pnpm`.',
    evidence: 'Said so.',
  };
  box.ask(lesson);
  expect(contextOf(await box.send({ ...sessionStart(), session_id: 'second' }))).toBeUndefined();
  box.keep(lesson);
  expect(contextOf(await box.send({ ...sessionStart(), session_id: 'third' }))).toContain('Use `pnpm`.');
});

test('a markers file replaces the lists, however it was saved', async () => {
  const box = await talking({ corrections: { markersFile: 'markers.txt' } });
  const list =
    '\uFEFF# Dutch\r\n^nee, (gebruik|niet) # at the start\r\n^stop met ~en\r\ndat is fout\r\n!of dat is fout\r\n';
  box.write(join(box.home, 'markers.txt'), Buffer.from(list, 'utf16le'));
  expect(await box.say('Nee, gebruik pnpm')).toMatch(/corrected/);
  expect(await box.say('Dat is fout!')).toMatch(/corrected/);
  expect(await box.say('Stop met raden')).toMatch(/corrected/);
  for (const quiet of ['Dutch', 'Stop met de server', 'at the start', 'Kijk of dat is fout', "No, that's wrong"])
    expect(await box.say(quiet)).toBeUndefined();
});

test.for([
  ['(open', 'its brackets do not match'],
  [`${'(fine|)'.repeat(40)} stop`, 'too many of its choices'],
  [`${'(a|a a)'.repeat(40)} stop`, 'too many of its choices'],
])('status names the line of a markers file that cannot be used: %s', async ([marker, cause]) => {
  const box = await talking({ corrections: { markersFile: 'markers.txt' } });
  box.write(join(box.home, 'markers.txt'), `fine\n${marker}\n`);
  expect(await box.say('fine')).toBeUndefined();
  const lines = describeLearning(summariseLearning(await openWorkspace(box.host, box.project)));
  expect(lines).toEqual([expect.stringContaining(`markers.txt:2: ${cause}`)]);
});

test('corrections can be turned off', async () => {
  const { say } = await talking({ corrections: { enabled: false } });
  expect(await say('No, use pnpm')).toBeUndefined();
});
