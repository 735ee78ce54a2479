import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addFixtureServer } from './fixture.ts';
import {
  claude,
  cline,
  codex,
  codexDirect,
  copilot,
  edit,
  gemini,
  mcp,
  notesIn,
  opencode,
  opencode2,
  read,
  runSession,
  shell,
  subagent,
  times,
  tool,
} from './harness/index.ts';
import { addLesson, build, callsRecorded, FIX, install, installed, REMINDER } from './installed.ts';

const onBothTransports = (...drivers) =>
  drivers.flatMap((driver) => ['service', 'command'].map((transport) => ({ name: driver.name, driver, transport })));
const onCommands = (...drivers) => drivers.map((driver) => ({ name: driver.name, driver, transport: 'command' }));
const start = ({ driver, transport }) => installed(driver.id, '--transport', transport);
const failuresIn = ({ requests }) => requests.at(-1).text.split('no widget home is set').length - 1;

test.for([...onBothTransports(claude, codex, codexDirect), ...onCommands(gemini, copilot, opencode, cline)])(
  '$name, $transport: an MCP call that keeps failing is reminded',
  async (setup) => {
    const box = await start(setup);
    await addFixtureServer(setup.driver, box);
    const steps = [...times(2, mcp('fixture', 'works')), ...times(2, mcp('fixture', 'breaks')), shell('echo next')];
    const { notes } = await runSession(setup.driver, box, steps);
    // Codex fires no hook for a failed MCP call, so it is found when the next call begins.
    expect(notes.findIndex(Boolean)).toBe(setup.driver.id === 'codex' ? 5 : 4);
    expect(notes.filter(Boolean)).toEqual([expect.stringMatching(REMINDER)]);
  },
);

test.for([...onBothTransports(claude, codex), ...onCommands(copilot, opencode, opencode2)])(
  "$name, $transport: a subagent's loop is its own",
  async (setup) => {
    const steps = [build, subagent('Make the build work.', times(2, build))];
    const { notes, subagents } = await runSession(setup.driver, await start(setup), steps);
    expect(notesIn(subagents['Make the build work.'])).toEqual(['', '', expect.stringMatching(REMINDER)]);
    expect(notes).toEqual(['', '', '']);
  },
);

describe('block mode', () => {
  test.for([...onBothTransports(claude, codex, codexDirect), ...onCommands(gemini, copilot, opencode, opencode2)])(
    '$name, $transport: the retry after a reminder is refused, and runs again after an edit',
    async (setup) => {
      const box = await start(setup);
      box.configure({ mode: 'block' });
      box.write('colour.txt', 'red\n');
      const steps = [...times(3, build), read('colour.txt'), edit('colour.txt', 'red', 'blue'), build];
      const session = await runSession(setup.driver, box, steps);
      expect(session.notes[3]).toMatch(/^\[unloop\] Refused/);
      expect(session.notes[6]).not.toMatch(/Refused/);
      expect(failuresIn(session)).toBe(3);
    },
  );

  test.for(onCommands(cline))('$name: nothing is refused, and the run goes on', async (setup) => {
    const box = await start(setup);
    box.configure({ mode: 'block' });
    const session = await runSession(setup.driver, box, [...times(3, build), shell('echo $((6 * 7))th')]);
    expect(failuresIn(session)).toBe(3);
    expect(session.requests[4].text).toContain('42th');
  });
});

test.for([...onBothTransports(claude, codex), ...onCommands(gemini, copilot, opencode, cline)])(
  "$name, $transport: with unloop's runtime deleted, calls still run",
  async (setup) => {
    const box = await start(setup);
    rmSync(box.home, { recursive: true });
    const session = await runSession(setup.driver, box, times(2, build));
    expect(failuresIn(session)).toBe(2);
    expect(session.notes).toEqual(['', '', '']);
  },
);

test.for(onCommands(gemini, copilot, opencode, cline))(
  '$name: installed for both the user and the project, a call counts once and a note comes once',
  async (setup) => {
    const box = await start(setup);
    await install(box, setup.driver.id, '--scope', 'project');
    const { notes } = await runSession(setup.driver, box, times(3, build));
    expect(notes).toEqual(['', '', expect.stringMatching(REMINDER), '']);
    expect(notes[2].split('[unloop]')).toHaveLength(2);
    expect(await callsRecorded(box)).toBe(setup.driver.finish ? 4 : 3);
  },
);

describe("Copilot runs a project's Claude hooks", () => {
  const withClaudeHooks = () => installed('claude', '--scope', 'project', '--transport', 'command');

  test.for(['alone', 'beside its own'])('%s, each call counts once and the reminder arrives', async (how) => {
    const box = await withClaudeHooks();
    if (how !== 'alone') await install(box, 'copilot');
    const { notes } = await runSession(copilot, box, times(3, build));
    expect(notes).toEqual(['', '', expect.stringMatching(REMINDER), '']);
    expect(await callsRecorded(box)).toBe(3);
  });

  test('and is not blocked by them when the runtime is gone', async () => {
    const box = await withClaudeHooks();
    rmSync(box.home, { recursive: true });
    expect(failuresIn(await runSession(copilot, box, [build]))).toBe(1);
  });
});

test("Copilot: a lesson is matched at the end of an output that is too long for the hook's payload", async () => {
  const box = await installed('copilot');
  await addLesson(box);
  const { notes } = await runSession(copilot, box, [shell('seq 1 20000; ./build.sh')]);
  expect(notes[1]).toContain(FIX);
});

test("Cline: the user's own hook and unloop's both run", async () => {
  const box = await installed('claude');
  const script = '#!/bin/sh\necho \'{"contextModification":"from my own hook"}\'\n';
  const file = box.write(join(box.userHome, '.cline/hooks/PostToolUse'), script);
  await install(box, 'cline');
  const { requests, notes } = await runSession(cline, box, times(2, build));
  expect(box.read(file)).toBe(script);
  expect(requests[1].text).toContain('from my own hook');
  expect(notes[2]).toMatch(REMINDER);
});

test('Cline: a failing command is seen in a list of several', async () => {
  const steps = ['one', 'two'].map((word) => tool('run_commands', { commands: [`echo ${word}`, './build.sh'] }));
  expect((await runSession(cline, await installed('cline'), steps)).notes[2]).toMatch(REMINDER);
});
