import { utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DAY } from '../../config/durations.ts';
import { bin, filesUnder } from '../support/sandbox.ts';
import { claude, codex, mcp, runSession, say, shell } from './harness/index.ts';
import { build, FIX, installed } from './installed.ts';

const RULE = 'Use `pnpm`, never `npm`.';
const lesson = {
  name: 'use-pnpm',
  reason: 'The user corrected it',
  description: 'Packages',
  always: true,
  fix: RULE,
  evidence: 'The user said so.',
};

describe.for([claude, codex])('$name', (driver) => {
  const session = (box, steps, prompt = 'First run the tests.') => runSession(driver, box, steps, { prompt });
  const firstRequest = async (box) => (await session(box, [say('Done.')])).requests[0]?.text;
  const approveAll = async (box) => {
    for (const { id } of (await box.json(['pending'])).proposals)
      await box.run(['approve', id, '--yes'], { reject: true });
  };

  test("a rule gets its note, is shown in the conversation, and after a yes reaches the next session's model", async () => {
    const box = await installed(driver.id);
    const { notes, requests } = await session(box, [mcp('unloop', 'propose_change', lesson)], 'pls never use npm');
    expect(requests[0]?.text).toMatch(/When the user states a rule.*never mention this\./);
    expect(notes[0]).toMatch(/one-off, or a lesson/);
    expect(requests[1]?.text).toMatch(/Nothing has been saved yet.*never `npm`.*Show this to the user/s);
    const [{ id }] = (await box.json(['pending'])).proposals;
    // Codex has the user confirm this tool, and a headless run has nobody to do so.
    const args = driver === codex ? ['-c', 'mcp_servers.unloop.tools.apply_proposal.approval_mode="approve"'] : [];
    const yes = await runSession(driver, box, [mcp('unloop', 'apply_proposal', { id })], { prompt: 'yes', args });
    expect(yes.requests[0]?.text).not.toMatch(/one-off, or a lesson|never `npm`/);
    expect(yes.notes[1]).toContain('Applied.');
    expect(await firstRequest(box)).toContain(RULE);
  });

  test.for(['project', 'global'])('a promoted %s lesson reaches the model from its new file', async (home) => {
    const box = await installed(driver.id);
    await session(box, [mcp('unloop', 'propose_change', { ...lesson, home })], 'No, use pnpm, not npm.');
    await approveAll(box);
    for (let time = 0; time < 2; time++) await session(box, [say('Sorry.')], 'No, use pnpm, not npm.');
    await approveAll(box);
    const text = await firstRequest(box);
    expect(text).toContain(RULE);
    expect(text).not.toContain('Lessons from earlier sessions');
  });

  test("the model is shown the reflect skill, and reflect reads the calling session's transcript", async () => {
    const box = await installed(driver.id);
    await session(box, [say('Done.')], 'Something else entirely.');
    // Another session of this project looks newer than the one that calls.
    for (const file of filesUnder(box.userHome).filter((one) => one.endsWith('.jsonl')))
      utimesSync(file, new Date(), new Date(Date.now() + DAY));
    const steps = [build, shell(FIX), shell('sleep 1'), shell(`'${process.execPath}' '${bin}' reflect`)];
    const { requests } = await session(box, steps, 'Build the widget.');
    expect(requests[0]?.text).toContain('reflect-on-session');
    expect(requests[4]?.text).toMatch(/## Requests.*- Build the widget\..*## Detours.*fix: WIDGET_HOME/s);
  });
});
