import { expect, test } from 'vitest';
import { failed, ran } from '../../../../scripts/sample/session.ts';
import { playSession } from '../../../support/capture.ts';
import { contextOf, failure, sessionStart, stop } from '../../../support/claude-payloads.ts';
import { gateBox } from '../../../support/gate.ts';
import { inProcess } from '../../../support/in-process.ts';
import { saveSession } from '../../../support/transcripts.ts';

const ERROR = "Error: Cannot find module './dist/app.js'";
const red = failed('npm test', ERROR);
const repairedBy = (step) => [red, red, ran(step), ran('npm test', 'Tests  3 passed (3)')];
const retriedAs = (command) => [red, red, ran(command, 'Tests  3 passed (3)')];

async function underAuto(steps) {
  const box = await gateBox();
  box.configure({ capture: 'auto' });
  return { box, ...(await playSession(box, steps)) };
}

async function toldLater(box) {
  const hook = inProcess(box);
  return [await hook(sessionStart()), await hook(failure('npm test', ERROR))].map(contextOf).join('');
}

test.for([
  ['npm run build', repairedBy('npm run build')],
  ['NODE_ENV=test', retriedAs('NODE_ENV=test npm test')],
  ['Run it in `web`', retriedAs('cd web && npm test')],
])('under capture: auto, %j reaches the next session unasked', async ([fix, steps]) => {
  const { box, send } = await underAuto(steps);
  await send(stop());
  expect(await toldLater(box)).toContain(fix);
});

test.for([
  ['rm data/app.sqlite3', repairedBy('rm data/app.sqlite3 && npm run build')],
  ['dropdb app', repairedBy('dropdb app && createdb app')],
  ['NODE_TLS_REJECT_UNAUTHORIZED=0', retriedAs('NODE_TLS_REJECT_UNAUTHORIZED=0 npm test')],
  ['sudo npm test', retriedAs('sudo npm test')],
])('under capture: auto, %j waits with a warning, and travels once it is approved', async ([fix, steps]) => {
  const { box, send } = await underAuto(steps);
  expect((await send(stop())).systemMessage).toContain('warning');
  expect(await toldLater(box)).toBe('');
  const [{ id, warning }] = (await box.json(['pending'])).proposals;
  expect((await box.run(['pending'])).stdout).toContain(`Warning: ${warning}`);
  expect((await box.run(['approve', id, '--yes'])).stdout).toContain(`Warning: ${warning}`);
  expect(contextOf(await inProcess(box)({ ...failure('npm test', ERROR), session_id: 'later' }))).toContain(fix);
});

test.for([
  [{ fix: 'Run `npm run build` first.' }, 'saved'],
  [{ fix: 'Run `npm run build`, then `redis-cli FLUSHALL`.' }, 'queued'],
  [{ fix: 'Run `npm run build`, and switch the commit hooks off.' }, 'queued'],
  [{ fix: 'Run `npm run build`.', facts: 'It also takes `rm -r ~/data`.' }, 'queued'],
])("under capture: auto, the agent's own %j is %s", async ([fields, outcome]) => {
  const { box } = await underAuto(repairedBy('npm run build'));
  const lesson = { name: 'build', reason: 'Twice', description: 'Build first', evidence: 'It passed.', ...fields };
  const input = JSON.stringify({ ...lesson, errors: ['Cannot find module'] });
  const answer = JSON.parse((await box.run(['propose', '--json'], { input })).stdout);
  expect([answer.outcome, 'warning' in answer]).toEqual([outcome, outcome === 'queued']);
});

test('a scan warns of a risky draft, on the screen and in JSON', async () => {
  const scanned = async (step) => {
    const box = await gateBox();
    saveSession(box, repairedBy(step));
    saveSession(box, repairedBy(step));
    return box;
  };
  const proposed = async (step) => (await (await scanned(step)).json(['scan', '--propose'])).proposed;
  expect((await (await scanned('dropdb app')).run(['scan', '--propose'])).stdout).toMatch(/Warning: .*delete/);
  expect(await proposed('dropdb app')).toMatchObject([{ warning: expect.stringContaining('delete') }]);
  expect(await proposed('npm run build')).toEqual([expect.not.objectContaining({ warning: expect.anything() })]);
});
