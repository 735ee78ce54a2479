import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gemini } from '../../agents/gemini/index.ts';
import { ENTRY_FILE } from '../../config/runtime.ts';
import { runtimeFor } from '../../setup/runtime.ts';
import { sampleFailure } from '../../setup/sample-failure.ts';
import { BIN, runNode, type ScratchUser, scratchUser } from '../scratch-user.ts';
import { type Figure, growth, measureInTurns, ratio } from './measure.ts';
import { startService } from './service.ts';
import { heavyUser, realFailures, SESSION, shellCall } from './workload.ts';

const ROUNDS = 150;
const LARGE_ROLLOUT_BYTES = 500 * 1024 * 1024;

function node(user: ScratchUser, args: string[], payload: object): number {
  const start = performance.now();
  const { status } = spawnSync(process.execPath, args, {
    cwd: user.project,
    env: user.env,
    input: JSON.stringify(payload),
  });
  if (status !== 0) throw new Error(`${args.join(' ')} exited ${status}`);
  return performance.now() - start;
}

export async function benchCommand(): Promise<Figure[]> {
  const [light, varied, heavy] = [scratchUser(), scratchUser(), await heavyUser()];
  const emptyFile = join(light.root, 'empty.cjs');
  writeFileSync(emptyFile, '');
  const hook = (user: ScratchUser, fails: boolean, session_id: string): number =>
    node(user, [BIN, 'hook', 'claude'], { ...shellCall(user, fails)[1], session_id });
  const nextRealFailure = realFailures();
  const times = await measureInTurns(ROUNDS, {
    bare: () => node(light, [emptyFile], {}),
    failure: () => hook(light, true, randomUUID()),
    success: () => hook(light, false, randomUUID()),
    realFailure: async () => {
      const payload = await sampleFailure(gemini, { id: '', cwd: varied.project, ...nextRealFailure() });
      return node(varied, [BIN, 'hook', 'gemini'], { ...payload, session_id: randomUUID(), timestamp: new Date() });
    },
    heavyFailure: () => hook(heavy, true, SESSION),
    heavySuccess: () => hook(heavy, false, SESSION),
  });
  return [
    ratio('Command transport: a failure, over Node on an empty file', times.failure, times.bare, 2.8),
    ratio("Command transport: real tools' failures in Gemini CLI's form", times.realFailure, times.bare, 2.8),
    growth('Command transport, full home: a success', times.heavySuccess, times.success, false),
    growth('Command transport, full home: a failure', times.heavyFailure, times.failure, true),
  ];
}

/** With a config file, and installed from a build with no bytecode for this Node, as when another Node has built it. */
export async function benchRelay(): Promise<Figure[]> {
  const [beside, alone] = [configuredUser(), configuredUser()];
  const emptyFile = join(alone.root, 'empty.cjs');
  writeFileSync(emptyFile, '');
  const source = join(alone.root, 'package');
  cpSync(dirname(BIN), source, { recursive: true, filter: (file) => !file.endsWith('.cache') });
  runNode(alone, [join(source, ENTRY_FILE), 'install', '--with-hooks', '--agent', 'cursor', '--yes']);
  const program = join(runtimeFor(join(alone.userHome, '.unloop'), source), ENTRY_FILE);
  const service = startService(beside, { program });
  await service.call(false);
  const hook = (user: ScratchUser): number =>
    node(user, [program, 'hook', 'claude'], { ...shellCall(user, true)[1], session_id: randomUUID() });
  const times = await measureInTurns(ROUNDS, {
    bare: () => node(alone, [emptyFile], {}),
    beside: () => hook(beside),
    alone: () => hook(alone),
  });
  service.stop();
  return [
    ratio('A failure beside a service, with a config file, over Node on an empty file', times.beside, times.bare, 1.5),
    ratio('The same alone', times.alone, times.bare, 2.8),
  ];
}

function configuredUser(): ScratchUser {
  const user = scratchUser();
  const home = join(user.userHome, '.unloop');
  mkdirSync(home);
  writeFileSync(join(home, 'config.json'), '{ "mode": "block", "window": { "maxCalls": 50 } }');
  return user;
}

export async function benchRollout(): Promise<Figure[]> {
  const user = scratchUser();
  const [small, large] = [join(user.root, 'small.jsonl'), join(user.root, 'large.jsonl')];
  const filler = `${JSON.stringify({ type: 'response_item', payload: { text: 'x'.repeat(1000) } })}\n`.repeat(10_000);
  for (let size = 0; size < LARGE_ROLLOUT_BYTES; size += filler.length) appendFileSync(large, filler);
  const hook = (transcript_path: string): number => {
    const [, post] = shellCall(user, true);
    const item = { id: post.tool_use_id, status: 'failed', exit_code: 1, aggregated_output: post.error };
    appendFileSync(
      transcript_path,
      `${JSON.stringify({ type: 'event_msg', payload: { type: 'item_completed', item } })}\n`,
    );
    return node(user, [BIN, 'hook', 'codex'], {
      ...post,
      hook_event_name: 'PostToolUse',
      tool_response: post.error,
      transcript_path,
    });
  };
  const times = await measureInTurns(ROUNDS, { small: () => hook(small), large: () => hook(large) });
  rmSync(large);
  return [ratio('A Codex hook on a 500 MB rollout, over a small one', times.large, times.small, 1.05)];
}
