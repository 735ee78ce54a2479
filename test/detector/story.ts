import { readFileSync } from 'node:fs';
import { configSchema } from '../../config/schema.ts';
import { toAttempt } from '../../detector/attempt.ts';
import { signCall } from '../../detector/sign-call.ts';
import { emptyWindow, observe, windowSchema } from '../../detector/window.ts';
import { throwawayDigester } from '../../store/key.ts';

export const digest = throwawayDigester();

const shell = (command, result) => ({ call: { kind: 'shell', tool: 'Bash', command }, result });
export const fails = (command, output = '', exitCode = 1) => shell(command, { status: 'failed', exitCode, output });
export const passes = (command, output = '') => shell(command, { status: 'ok', output });
export const unknown = (command, output) => shell(command, { status: 'unknown', output });
export const skipped = (command) => shell(command, { status: 'skipped', output: '' });
export const failed = (step, output = '') => ({ ...step, result: { status: 'failed', output } });
const succeeds = (call) => ({ call, result: { status: 'ok', output: '' } });
export const reads = (path) => succeeds({ kind: 'read', tool: 'Read', path, input: { path } });
export const mcp = (tool, input) => succeeds({ kind: 'mcp', tool: `mcp__${tool}`, input });
export const writes = (path, after) => succeeds({ kind: 'edit', tool: 'Write', edits: [{ path, after }] });

let version = 0;
export const edits = (path = 'src/cart.ts', before = `v${version++}`, after = `v${version++}`) =>
  succeeds({ kind: 'edit', tool: 'Edit', edits: [{ path, before, after }] });

/** The steps with an edit between each two. */
export const acrossEdits = (...steps) => steps.flatMap((step, index) => (index > 0 ? [edits(), step] : [step]));
export const times = (count, ...steps) => Array.from({ length: count }, () => steps).flat();

let calls = 0;
export const callOf = ({ call, cwd = '/srv/shop' }) => ({ ...call, cwd, id: `call-${calls++}` });

export function attemptOf(step, at = 0) {
  const call = callOf(step);
  return toAttempt({ signature: signCall(call, digest), call, result: step.result, at }, digest);
}

/** Plays the steps `seconds` apart, storing the window between them as a hook does. */
export function play(steps, { seconds = 5, config = {} } = {}) {
  const settings = configSchema.parse(config);
  let window = emptyWindow();
  const loops = steps.map((step, index) => {
    const observed = observe(window, attemptOf(step, index * seconds * 1000), settings);
    window = windowSchema.parse(JSON.parse(JSON.stringify(observed.window)));
    return observed.loop;
  });
  return { window, loops };
}

/** Each reminder as `rule@step`. */
export const reminders = (steps, options) =>
  play(steps, options).loops.flatMap((loop, index) => (loop?.isReminderDue ? `${loop.rule}@${index}` : []));

export const recorded = (tool) =>
  JSON.parse(readFileSync(new URL(`../fixtures/tools/${tool}.json`, import.meta.url), 'utf8'));

/** A vitest run in which each named test fails with the given message. */
export function suite(failures, total = 40) {
  const entries = Object.entries(failures);
  const details = entries.map(([name, message]) => ` FAIL  cart.test.ts > ${name}\nAssertionError: ${message}\n`);
  const counts = `${entries.length} failed | ${total - entries.length} passed (${total})`;
  return `${details.join('\n')}\n Test Files  1 failed (1)\n      Tests  ${counts}\n`;
}
