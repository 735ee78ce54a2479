import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { claude } from '../../agents/claude/index.ts';
import { handleHook } from '../../hooks/pipeline.ts';
import type { JsonObject } from '../../text/json.ts';
import { type ScratchUser, scratchUser } from '../scratch-user.ts';

export const SESSION = 'bench';
const GUARDS = 20;
const LESSONS = 1000;
const SESSIONS = 1000;
const CALLS = 10_000;

let serial = 0;

/** The events of one shell call in Claude Code. Each failure is a new one, as in ordinary debugging. */
export function shellCall(
  { project }: ScratchUser,
  fails: boolean,
): [pre: JsonObject, post: JsonObject, batch: JsonObject] {
  const name = `case_${(serial++).toString(36)}`;
  const common = { session_id: SESSION, cwd: project };
  const call = {
    tool_name: 'Bash',
    tool_input: { command: `npx vitest run test/${name}.test.ts` },
    tool_use_id: randomUUID(),
  };
  const text = fails
    ? `Exit code 1\n FAIL  test/${name}.test.ts > ${name}\nAssertionError: expected '${name}' to be 'total'\n ❯ test/${name}.test.ts:14:28\n\n      Tests  1 failed (1)`
    : ` ✓ test/${name}.test.ts (4 tests) 12ms\n\n      Tests  4 passed (4)`;
  const after = fails
    ? { hook_event_name: 'PostToolUseFailure', error: text }
    : { hook_event_name: 'PostToolUse', tool_response: { stdout: text, stderr: '' } };
  return [
    { ...common, ...call, hook_event_name: 'PreToolUse' },
    { ...common, ...call, ...after },
    { ...common, hook_event_name: 'PostToolBatch', tool_calls: [{ ...call, tool_response: text }] },
  ];
}

/** Gives the recorded failures of real compilers, test runners and package managers, one after the other. */
export function realFailures(): () => { command: string; output: string } {
  const folder = resolve(import.meta.dirname, '../../test/fixtures/tools');
  const recordings = readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')));
  let turn = 0;
  return () => {
    const { command, failing } = recordings[turn++ % recordings.length];
    return { command, output: failing.output };
  };
}

/** Someone with 1,000 lessons, 1,000 stored sessions and 10,000 calls into the current one. */
export async function heavyUser(): Promise<ScratchUser> {
  const user = scratchUser();
  const host = { env: user.env, platform: process.platform, userHome: user.userHome };
  const send = (payload: JsonObject): Promise<unknown> => handleHook({ agent: claude, host, payload });
  for (let count = 0; count < SESSIONS; count++)
    await send({ ...shellCall(user, true)[1], session_id: `old-${count}` });
  for (let count = 0; count < CALLS; count++) await send(shellCall(user, count % 5 === 0)[1]);

  const folder = join(user.userHome, '.unloop', 'lessons');
  mkdirSync(folder, { recursive: true });
  for (let count = 0; count < LESSONS; count++) writeFileSync(join(folder, `service-${count}.md`), lesson(count));
  return user;
}

/** Someone whose guards, on commands and on paths, match none of the benchmark's calls. */
export function guardedUser(): ScratchUser {
  const user = scratchUser();
  const folder = join(user.userHome, '.unloop', 'lessons');
  mkdirSync(folder, { recursive: true });
  for (let count = 0; count < GUARDS; count++) {
    const when = `{ commands: ["npx vitest*--project slow-${count}*"], paths: ["generated/${count}/**"] }`;
    const text = `---\nwhen: ${when}\nguard: true\n---\n## Fix\nLeave it to CI.\n\n## Evidence\nThe user said so.\n`;
    writeFileSync(join(folder, `guard-${count}.md`), text);
  }
  return user;
}

function lesson(number: number): string {
  return `---
name: service-${number}
description: The tests of service ${number} need its emulator
when:
  commands: ["*vitest*"]
  errors: ["emulator ${number} is not listening"]
verified: 2026-06-01
---
## Fix
Run \`bin/emulator start ${number}\` first.

## Evidence
The tests passed once it was running.
`;
}
