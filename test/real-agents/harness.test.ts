import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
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

// The other tests show that notes are absent as well as present. That means something only if the calls really run.
describe.each([claude, codex, codexDirect])('$name follows a script', (driver) => {
  test('commands, edits, MCP calls and subagents all take effect', async () => {
    const box = sandbox();
    box.write('colour.txt', 'red\n');
    const server = [process.execPath, join(import.meta.dirname, 'fixture-server.mjs')];
    const scope = driver.id === 'claude' ? ['--scope', 'user'] : [];
    await runProgram(driver.program, box, ['mcp', 'add', ...scope, 'fixture', '--', ...server]);
    const { requests, subagents } = await runSession(driver, box, [
      shell('echo $((6 * 7))th'),
      read('colour.txt'),
      edit('colour.txt', 'red', 'blue'),
      mcp('fixture', 'works'),
      subagent('Count the sheep.', [shell('echo $((5 * 5)) sheep')]),
    ]);
    expect(requests[1].text).toContain('42th');
    expect(box.read('colour.txt')).toBe('blue\n');
    expect(requests[4].text).toContain('three rows');
    expect(subagents['Count the sheep.'][1].text).toContain('25 sheep');
  });
});
