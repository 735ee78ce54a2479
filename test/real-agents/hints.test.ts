import { expect, test } from 'vitest';
import { nothingSkipped } from '../../agents/transcripts/read.ts';
import {
  claude,
  cline,
  codex,
  copilot,
  environmentOf,
  gemini,
  opencode,
  opencode2,
  runSession,
  shell,
} from './harness/index.ts';
import { build, FIX, install, installed } from './installed.ts';

const HINT = expect.stringMatching(/^\[unloop\] (?!Observed).*WIDGET_HOME=vendor/s);
/** For a case that starts OpenCode a dozen times. */
const SLOW = { timeout: 400_000 };

/** Runs a command where the agent's own settings and CLI are found. */
const json = (box, driver, args) =>
  box.json(args, { env: { ...environmentOf(box), ...driver.prepare(box, '', '').env } });

async function expectScanToPropose(box, driver) {
  expect(await json(box, driver, ['scan', '--propose'])).toMatchObject({
    transcripts: { [driver.id]: 2 },
    skipped: nothingSkipped(),
    recurring: [{ sessions: 2, fix: [expect.stringContaining('WIDGET_HOME=vendor')] }],
  });
  expect((await box.json(['pending'])).proposals).toHaveLength(1);
}

test.for([claude, codex, gemini, copilot, cline])(
  'a fix found in $name reaches its next session as a hint',
  async (driver) => {
    const box = await installed(driver.id);
    expect((await runSession(driver, box, [build, shell(FIX)])).notes.join('')).toBe('');
    expect((await runSession(driver, box, [build])).notes[1]).toEqual(HINT);
    await expectScanToPropose(box, driver);
  },
);

// A hook gives up on OpenCode's export after four seconds, which a busy machine exceeds. So commands read its
// sessions here, and the hint that it is given comes from another agent's transcript.
test.for([opencode, opencode2])('a fix found in $name is drafted from its export', SLOW, async (driver) => {
  const box = await installed(driver.id);
  await runSession(driver, box, [build, build, shell(FIX)]);
  expect((await json(box, driver, ['pending'])).proposals).toMatchObject([
    { origin: 'capture', changes: [{ diff: expect.stringContaining('WIDGET_HOME=vendor') }] },
  ]);
  await runSession(driver, box, [build]);
  await expectScanToPropose(box, driver);
});

test.for([codex, opencode, opencode2])('a fix found in Claude Code reaches $name as a hint', async (driver) => {
  const box = await installed(claude.id);
  await install(box, driver.id);
  await runSession(claude, box, [build, shell(FIX)]);
  expect((await runSession(driver, box, [build])).notes[1]).toEqual(HINT);
});
