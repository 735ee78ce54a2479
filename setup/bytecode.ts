import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { AGENTS } from '../agents/index.ts';
import { bytecodeFile, ENTRY_FILE, SAVE_BYTECODE } from '../config/index.ts';
import { errorLogFile } from '../store/index.ts';
import { sampleFailure } from './sample-failure.ts';

const LESSON = `---
name: sample
description: A lesson for a sample failure
when: { commands: ["*test*"], errors: ["the emulator is not listening"] }
---
## Fix
Start it.

## Evidence
It worked.
`;

const command = (name: string): string => `cd app && CI=1 npm test ${name} 2>&1 | tail -20`;
const output = (name: string): string =>
  ` FAIL  ${name}.test.ts > adds\nError: Cannot find module "${name}"\n at a.ts:1:2\n Tests  1 failed (1)`;

/**
 * Saves the bytecode of the hook's files beside them, for one Node. V8 compiles a function when it is first called, so the hook is
 * run on sample events, each run adding to the last.
 */
export async function saveBytecode(node: string, runtime: string): Promise<void> {
  const isThisNode = realpathSync(node) === realpathSync(process.execPath);
  const mainBytecode = bytecodeFile(join(runtime, 'hook.cjs'));
  if (isThisNode && existsSync(mainBytecode)) return;
  const cwd = mkdtempSync(join(tmpdir(), 'unloop-bytecode-'));
  const home = join(cwd, 'home');
  const save = (name: string, text: string): void => {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  };
  const send = (agent: string, payload: object): unknown =>
    execaSync(node, [join(runtime, ENTRY_FILE), 'hook', agent], {
      input: JSON.stringify(payload),
      env: { [SAVE_BYTECODE]: '1', UNLOOP_HOME: home, HOME: cwd, USERPROFILE: cwd },
      extendEnv: false,
    });
  const sendClaude = (name: string, fields: object = {}): unknown =>
    send('claude', { hook_event_name: name, session_id: 'sample', cwd, ...fields });
  const call = { tool_name: 'Bash', tool_input: { command: command('cart') } };
  try {
    save('lessons/sample.md', LESSON);
    save('config.json', '{ "mode": "advise" }');
    sendClaude('SessionStart');
    sendClaude('UserPromptSubmit', { prompt: 'Run the tests' });
    // The first gets the lesson, and its repeat a reminder.
    const known = { ...call, error: 'Exit code 1\nthe emulator is not listening' };
    for (const failure of [known, known]) sendClaude('PostToolUseFailure', failure);
    sendClaude('PostToolUse', { ...call, tool_response: { stdout: 'ok' } });
    sendClaude('SessionEnd');

    // Every event loads the main file's bytecode, so that holds only what an everyday one needs.
    if (isThisNode) rmSync(mainBytecode);
    rmSync(join(home, 'config.json'));
    sendClaude('PreToolUse', { ...call, session_id: 'everyday' });
    sendClaude('PostToolUse', { ...call, session_id: 'everyday', tool_response: { stdout: 'ok' } });
    for (const agent of AGENTS) {
      const { id } = agent;
      send(id, await sampleFailure(agent, { id, command: command(id), output: output(id), cwd }));
    }
    const log = errorLogFile(home);
    if (existsSync(log)) throw new Error(`the hook failed on a sample event:\n${readFileSync(log, 'utf8')}`);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
