import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findNewestTranscript } from '../../agents/transcripts/find.ts';
import { nothingSkipped } from '../../agents/transcripts/read.ts';
import { findProject } from '../../config/project.ts';
import { sandbox } from '../support/sandbox.ts';
import { readAll } from '../support/transcripts.ts';
import {
  claude,
  codex,
  codexDirect,
  edit,
  mcp,
  read,
  runProgram,
  runSession,
  shell,
  subagent,
} from './harness/index.ts';

test.for([claude, codex, codexDirect])('what $name really writes is read whole', async (driver) => {
  const box = sandbox();
  box.write('colour.txt', 'red\n');
  const server = [process.execPath, join(import.meta.dirname, 'fixture-server.mjs')];
  const scope = driver.id === 'claude' ? ['--scope', 'user'] : [];
  await runProgram(driver.program, box, ['mcp', 'add', ...scope, 'fixture', '--', ...server]);
  const steps = [
    read('colour.txt'),
    shell('echo broken; exit 3'),
    edit('colour.txt', 'green', 'blue'),
    edit('colour.txt', 'red', 'blue'),
    mcp('fixture', 'breaks'),
    subagent('Count the sheep.', [shell('sheep'), shell('sheep'), shell('sheep')]),
  ];
  await runSession(driver, box, steps, { prompt: 'Paint it blue.' });

  const { entries, calls, skipped } = await readAll(
    await findNewestTranscript(box.host, { project: findProject(box.project) }),
  );
  expect(skipped).toEqual(nothingSkipped());
  expect(entries.filter(({ type }) => type === 'prompt')).toMatchObject([{ text: 'Paint it blue.' }]);
  expect(calls.slice(1, 5)).toMatchObject([
    { call: { command: 'echo broken; exit 3', cwd: box.project }, result: { status: 'failed', exitCode: 3 } },
    { call: { edits: [{ before: expect.stringContaining('green') }] }, result: { status: 'failed' } },
    { call: { edits: [{ before: expect.stringContaining('red') }] }, result: { status: 'ok' } },
    { call: { tool: 'mcp__fixture__breaks' }, result: { status: 'failed' } },
  ]);
  expect(await box.json(['scan'])).toMatchObject({
    transcripts: { [driver.id]: 2 },
    sessions: 1,
    skipped: nothingSkipped(),
    loops: { count: 1, calls: 3 },
  });
});
