import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { build } from 'rolldown';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LockLostError, LockTimeoutError, withLock } from '../../store/lock.ts';
import { pause } from '../../store/pause.ts';
import { processName } from '../../store/process.ts';
import { openTally } from '../faults/tally.ts';
import { repository, sandbox } from '../support/sandbox.ts';

const OWN_PIDS = ['--user', '--map-root-user', '--pid', '--fork'];
const canUnshare = spawnSync('unshare', [...OWN_PIDS, '--mount-proc', 'true']).status === 0;
const endedPid = () => spawnSync(process.execPath, ['-e', '']).pid;

/** A program that runs `code` with `openTally`, `pause` and `file` at hand. */
async function program(box, code) {
  const from = (path) => JSON.stringify(join(repository, path));
  const input = box.write(
    'program.js',
    `import { openTally } from ${from('test/faults/tally.ts')}; import { pause } from ${from('store/pause.ts')};
     const file = process.argv[2]; ${code}`,
  );
  const file = join(box.root, 'program.cjs');
  await build({ input, platform: 'node', output: { file, format: 'cjs' } });
  return file;
}

/** Plays the holder of `lock`, who lets go once it has been waited for five times. Returns whether it was left alone. */
function isWaitedFor(file) {
  let waits = 0;
  const wait = vi.spyOn(Atomics, 'wait').mockImplementation(() => ++waits === 5 && rmSync(`${file}.lock`));
  withLock(file, () => {});
  wait.mockRestore();
  return waits === 5;
}

test.runIf(canUnshare)('a host and containers that share a home lose no write', async () => {
  const box = sandbox();
  const file = join(box.home, 'tally.json');
  const code = 'for (let n = 0; n < 50; n++, pause(10)) openTally(file).update((data) => { pause(3); data.count++; });';
  const node = [process.execPath, await program(box, code), file];
  // Each container's process has the pid 1, and one of them sees the host's /proc.
  const containers = [[...OWN_PIDS, '--mount-proc'], [...OWN_PIDS, '--mount-proc'], OWN_PIDS];
  await Promise.all([
    execa(node[0], node.slice(1)),
    ...containers.map((flags) => execa('unshare', [...flags, ...node])),
  ]);
  expect(openTally(file).read().count).toBe(200);
});

test.for([
  ['has ended here', () => processName().replace(/^\d+/, endedPid()), false],
  ['had this very pid here', () => processName(), false],
  ['has a pid that is free here, on another host', () => `${endedPid()}@darwin/laptop`, true],
  ['has this very pid, on another host', () => `${process.pid}@darwin/laptop`, true],
  ['signed as version 0.1 does, and may be anywhere', () => String(endedPid()), true],
])('is a holder waited for that %s?', ([, holder, expected]) => {
  const box = sandbox();
  box.write('state.json.lock', holder());
  expect(isWaitedFor(join(box.project, 'state.json'))).toBe(expected);
});

test("a host whose clock is ahead of the disk's does not take a fresh lock for stale", () => {
  const box = sandbox();
  box.write('state.json.lock', '7@darwin/laptop');
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => vi.useRealTimers());
  expect(isWaitedFor(join(box.project, 'state.json'))).toBe(true);
});

test('a holder that was held up until its lock was broken writes nothing over the next one', () => {
  const box = sandbox();
  const file = join(box.project, 'tally.json');
  const overtaken = (data) => {
    data.count = 1;
    pause(150);
    box.write('tally.json.lock', '7@darwin/laptop');
  };
  expect(() => openTally(file).update(overtaken)).toThrow(LockLostError);
  expect([existsSync(file), readFileSync(`${file}.lock`, 'utf8')]).toEqual([false, '7@darwin/laptop']);
});

test('slow work that renews its lock keeps it', async () => {
  const box = sandbox();
  const file = join(box.home, 'tally.json');
  const waiter = await program(box, 'try { openTally(file).update(() => {}); } catch (e) { console.log(e.name); }');
  const answer = box.write('answer', '');
  const child = withLock(file, (renew) => {
    const started = spawn(process.execPath, [waiter, file], { stdio: ['ignore', openSync(answer, 'w'), 'ignore'] });
    for (const end = Date.now() + 30_000; !box.read(answer) && Date.now() < end; pause(50)) renew();
    return started;
  });
  await once(child, 'exit');
  expect(box.read(answer).trim()).toBe(LockTimeoutError.name);
});
