import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'rolldown';
import { expect, test } from 'vitest';
import { withLock } from '../../store/lock.ts';
import { processName } from '../../store/process.ts';
import { filesUnder, repository, sandbox } from '../support/sandbox.ts';
import { openTally } from './tally.ts';

test('a writer killed at 200 random moments never leaves a torn document or a stuck lock', async () => {
  const box = sandbox();
  const file = join(box.home, 'tally.json');
  const writer = join(box.root, 'writer.cjs');
  const tally = JSON.stringify(join(repository, 'test/faults/tally.ts'));
  const input = box.write('writer.js', `import { countForEver } from ${tally}; countForEver(process.argv[2]);`);
  await build({ input, platform: 'node', output: { file: writer, format: 'cjs' } });

  let previous = 0;
  let killedHoldingLock = 0;
  for (let round = 0; round < 200; round++) {
    const child = spawn(process.execPath, [writer, file], { env: box.env });
    await once(child.stdout, 'data');
    await sleep(round % 9);
    child.kill('SIGKILL');
    await once(child, 'exit');
    if (existsSync(`${file}.lock`)) killedHoldingLock++;
    const { count, copies } = openTally(file).update((data) => data);
    expect(count).toBeGreaterThan(previous);
    expect(new Set(copies)).toEqual(new Set([count]));
    previous = count;
  }
  expect(killedHoldingLock).toBeGreaterThan(0);
  expect(filesUnder(box.home).filter((name) => name.endsWith('.corrupt'))).toEqual([]);
});

test.each([
  ['one that was never signed', '', 1],
  ['one whose pid now belongs to another process', String(process.ppid), 60],
])('an abandoned lock is broken: %s', (_, content, ageInSeconds) => {
  const box = sandbox();
  const lock = box.write('state.json.lock', content);
  const then = new Date(Date.now() - ageInSeconds * 1000);
  utimesSync(lock, then, then);
  expect(withLock(join(box.project, 'state.json'), () => box.read(lock))).toBe(processName());
  expect(existsSync(lock)).toBe(false);
});
