import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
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

test.for([claude, codex, gemini, copilot, opencode, opencode2, cline])(
  'a fix found in $name reaches its next session as a hint',
  async (driver) => {
    const box = await installed(driver.id);
    expect((await runSession(driver, box, [build, shell(FIX)])).notes.join('')).toBe('');
    expect((await runSession(driver, box, [build])).notes[1]).toEqual(HINT);
    await expectScanToPropose(box, driver);
  },
);

test.for([opencode, opencode2])('a fix found in $name is drafted with no scan', async (driver) => {
  const box = await installed(driver.id);
  await runSession(driver, box, [build, build, shell(FIX)]);
  expect((await json(box, driver, ['pending'])).proposals).toMatchObject([
    { origin: 'capture', changes: [{ diff: expect.stringContaining('WIDGET_HOME=vendor') }] },
  ]);
});

test("reading OpenCode's sessions leaves no lock for its next start to wait on, and installs nothing", async () => {
  const box = await installed(opencode.id);
  await runSession(opencode, box, [build]);
  const locks = join(box.userHome, '.local/state/opencode/locks');
  rmSync(locks, { recursive: true, force: true });
  // Only some of OpenCode's commands get as far as the lock.
  for (let round = 0; round < 4; round++) {
    expect((await json(box, opencode, ['scan'])).transcripts).toEqual({ opencode: 1 });
  }
  expect([locks, join(box.userHome, '.config/opencode/node_modules')].filter(existsSync)).toEqual([]);
});

test.for([codex, opencode, opencode2])('a fix found in Claude Code reaches $name as a hint', async (driver) => {
  const box = await installed(claude.id);
  await install(box, driver.id);
  await runSession(claude, box, [build, shell(FIX)]);
  expect((await runSession(driver, box, [build])).notes[1]).toEqual(HINT);
});
