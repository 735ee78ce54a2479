import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { claude, runSession, shell } from '../../test/real-agents/harness/index.ts';
import { BIN, runNode, type ScratchUser, scratchUser } from '../scratch-user.ts';
import { type Figure, median, ratio } from './measure.ts';
import { heavyUser } from './workload.ts';

const ROUNDS = 8;
const CALLS = 80;
/** The first calls wait for the service to start and warm up. */
const CALLS_LEFT_OUT = 10;

/** The time that hooks add to a shell call, as the gap between the model's requests less that of a run with none. */
export async function benchRealClaude(): Promise<Figure[]> {
  const users = [scratchUser(), withNoOpHook(scratchUser()), withUnloop(scratchUser()), withUnloop(await heavyUser())];
  const runs = users.map((user) => ({ user, gaps: [] as number[] }));
  const steps = Array.from({ length: CALLS }, (_, index) => shell(`echo step-${index}`));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { user, gaps } of round % 2 ? runs.toReversed() : runs) {
      const times = (await runSession(claude, user, steps)).requests.slice(CALLS_LEFT_OUT).map(({ at }) => at);
      gaps.push(...times.slice(1).map((at, index) => at - (times[index] ?? at)));
    }
  }
  const [bare = 0, noOp = 0, light = 0, heavy = 0] = runs.map(({ gaps }) => median(gaps));
  return [
    ratio('Real Claude Code: time added to a shell call, over one no-op Node hook', light - bare, noOp - bare, 0.3),
    ratio('Real Claude Code: the same with a full home', heavy - bare, noOp - bare, 0.36),
  ];
}

function withNoOpHook(user: ScratchUser): ScratchUser {
  const emptyFile = join(user.root, 'empty.cjs');
  const hooks = { PostToolUse: [{ hooks: [{ type: 'command', command: process.execPath, args: [emptyFile] }] }] };
  writeFileSync(emptyFile, '');
  mkdirSync(join(user.userHome, '.claude'));
  writeFileSync(join(user.userHome, '.claude', 'settings.json'), JSON.stringify({ hooks }));
  return user;
}

function withUnloop(user: ScratchUser): ScratchUser {
  runNode(user, [BIN, 'install', '--with-hooks', '--agent', 'claude', '--transport', 'service', '--yes']);
  return user;
}
