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

// Under OpenCode each read of a session starts its CLI, and is given up after four seconds: this needs an idle machine.

const HINT = expect.stringMatching(/^\[unloop\] (?!Observed).*WIDGET_HOME=vendor/s);

test.for([claude, codex, gemini, copilot, opencode, opencode2, cline])(
  'a fix found in $name reaches its next session as a hint',
  async (driver) => {
    const box = await installed(driver.id);
    expect((await runSession(driver, box, [build, shell(FIX)])).notes.join('')).toBe('');
    expect((await runSession(driver, box, [build])).notes[1]).toEqual(HINT);

    const { env } = driver.prepare(box, '', '');
    expect(await box.json(['scan', '--propose'], { env: { ...environmentOf(box), ...env } })).toMatchObject({
      transcripts: { [driver.id]: 2 },
      skipped: nothingSkipped(),
      recurring: [{ sessions: 2, fix: [expect.stringContaining('WIDGET_HOME=vendor')] }],
    });
    expect((await box.json(['pending'])).proposals).toHaveLength(1);
  },
);

test('a fix found in Claude Code reaches Codex as a hint', async () => {
  const box = await installed(claude.id);
  await install(box, codex.id);
  await runSession(claude, box, [build, shell(FIX)]);
  expect((await runSession(codex, box, [build])).notes[1]).toEqual(HINT);
});
