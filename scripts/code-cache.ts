import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { execaSync } from 'execa';
import { unicodeEscape } from '../config/json.ts';

const RECORDER = `
import { writeFileSync } from 'node:fs';
import { cacheFileOf, runCached } from './cli/entries/cached-script.ts';
// V8 accepts bytecode only under the flags that it was saved under, and the hook changes them after it has loaded.
require('node:v8').setFlagsFromString = () => {};
const script = runCached(process.env.BUNDLE, require);
process.on('exit', () => writeFileSync(cacheFileOf(process.env.BUNDLE), script.createCachedData()));
`;

const LESSON = `---
name: sample
description: A lesson that the sample failures do not match
when: { commands: ["*vitest*"], errors: ["the emulator is not listening"] }
---
## Fix
Start it.

## Evidence
It worked.
`;

const CALL = { tool_name: 'Bash', tool_input: { command: 'cd app && CI=1 npm test 2>&1 | tail -20' } };
const ERROR = 'Exit code 1\n FAIL  a.test.ts > adds\nError: Cannot find module "x"\n at a.ts:1:2\n Tests  1 failed (1)';
const FAILURE = { ...CALL, hook_event_name: 'PostToolUseFailure', error: ERROR };
const EVENTS = [
  { ...CALL, hook_event_name: 'PreToolUse' },
  { ...CALL, hook_event_name: 'PostToolUse', tool_response: { stdout: 'ok' } },
  FAILURE,
  FAILURE,
];

/**
 * Saves the hook bundle's bytecode beside it. V8 compiles a function when it is first called, so the bundle is run
 * on the everyday events, each run adding to the last. What is rarely needed stays out, and costs nothing to load.
 */
export function writeCodeCache(bundle: string): void {
  escapeToAscii(bundle);
  const scratch = mkdtempSync(join(tmpdir(), 'unloop-build-'));
  try {
    const recorder = join(scratch, 'recorder.cjs');
    const stdin = { contents: RECORDER, resolveDir: resolve(import.meta.dirname, '..') };
    buildSync({ stdin, bundle: true, platform: 'node', outfile: recorder });
    const run = (program: string, event: object): unknown =>
      execaSync(process.execPath, [program, 'hook', 'claude'], {
        input: JSON.stringify({ ...event, session_id: program, cwd: scratch }),
        env: { BUNDLE: bundle, HOME: scratch, USERPROFILE: scratch },
        extendEnv: false,
      });
    mkdirSync(join(scratch, '.unloop', 'lessons'), { recursive: true });
    writeFileSync(join(scratch, '.unloop', 'lessons', 'sample.md'), LESSON);
    // Indexes the lesson first, which keeps the YAML parser out of the cache.
    run(bundle, FAILURE);
    for (const event of EVENTS) run(recorder, event);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** One wide character, which esbuild leaves in patterns, would make Node decode the whole file the slow way. */
function escapeToAscii(bundle: string): void {
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replace(/[\u0080-\uffff]/g, unicodeEscape));
}
