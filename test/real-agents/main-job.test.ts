import { describe, expect, test, vi } from 'vitest';
import { filesUnder } from '../support/sandbox.ts';
import {
  claude,
  cline,
  codex,
  codexDirect,
  copilot,
  edit,
  gemini,
  opencode,
  opencode2,
  read,
  runSession,
  shell,
  times,
} from './harness/index.ts';
import { addLesson, build, callsRecorded, FIX, installed, REMINDER } from './installed.ts';

const setups = [
  ...[claude, codex, codexDirect].flatMap((driver) => [
    [driver, 'service'],
    [driver, 'command'],
  ]),
  ...[gemini, copilot, opencode, opencode2, cline].map((driver) => [driver, 'service']),
].map(([driver, transport]) => [driver.name, transport, driver]);

describe.for(setups)('%s, %s transport', ([, transport, driver]) => {
  const start = () => installed(driver.id, '--transport', transport);

  test('successes add nothing, a blind retry is reminded once, and each call counts once', async () => {
    const box = await start();
    const { notes } = await runSession(driver, box, [...times(3, shell('echo fine')), ...times(3, build)]);
    expect(notes).toEqual(['', '', '', '', '', expect.stringMatching(REMINDER), '']);
    expect(await callsRecorded(box)).toBe(driver.finish ? 7 : 6);
  });

  test('a lesson comes with the first failure, before any retry', async () => {
    const box = await start();
    await addLesson(box);
    const { notes } = await runSession(driver, box, [build, shell(FIX)]);
    expect(notes).toEqual(['', expect.stringContaining(FIX), '']);
  });

  test('an edit that keeps being rejected is reminded', async () => {
    const box = await start();
    box.write('colour.txt', 'red\n');
    const steps = [read('colour.txt'), ...times(3, edit('colour.txt', 'no such line', 'blue')), shell('echo next')];
    const { notes } = await runSession(driver, box, steps);
    // Codex never reports a failed patch: it is known only once the next call begins.
    expect(notes.findIndex(Boolean)).toBe(driver.id === 'codex' ? 4 : 3);
    expect(notes.find(Boolean)).toMatch(REMINDER);
  });

  test('a standing lesson is given once, as early as the agent allows', async () => {
    const box = await start();
    await addLesson(box, 'always', 'Use pnpm here.');
    // Cline does not wait for its start hook, and this model answers faster than any real one.
    const onceStarted = async () => {
      await vi.waitUntil(() => filesUnder(box.home).some((file) => file.endsWith('recall.json')), 60_000);
      return shell('echo one');
    };
    const { notes } = await runSession(driver, box, [onceStarted, shell('echo two')]);
    const first = driver === cline ? 1 : 0;
    expect(notes).toEqual([0, 1, 2].map((step) => (step === first ? expect.stringContaining('Use pnpm here.') : '')));
  });
});
