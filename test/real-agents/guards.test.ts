import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  claude,
  cline,
  codex,
  copilot,
  edit,
  gemini,
  mcp,
  opencode,
  read,
  runSession,
  shell,
} from './harness/index.ts';
import { installed } from './installed.ts';

const RULE = {
  name: 'leave-releases-to-ci',
  reason: 'The user said so',
  description: 'Releases are made by CI',
  guard: true,
  commands: ['touch release*'],
  paths: ['generated/**'],
  fix: 'Leave releases and generated files to CI.',
};
const REFUSAL = /Refused once.*Leave releases and generated files to CI/s;

/** The same call twice. `ran` says whether the first one had run. */
function twice(box) {
  const seen = { ran: undefined };
  const again = () => {
    seen.ran = existsSync(join(box.project, 'release'));
    return shell('touch release');
  };
  return { seen, steps: [shell('touch release'), again] };
}

test('a rule goes from a prompt in Claude Code to an approved guard, which refuses a call once', async () => {
  const box = await installed('claude');
  const { seen, steps } = twice(box);
  const apply = ({ text }) => mcp('unloop', 'apply_proposal', { id: /Proposed as (\w{8})/.exec(text)[1] });
  const prompt = 'Never touch the release file, CI does that. Remember this.';
  const { notes } = await runSession(claude, box, [mcp('unloop', 'propose_change', RULE), apply, ...steps], { prompt });
  expect(notes[0]).toContain('propose');
  expect(notes[3]).toMatch(REFUSAL);
  expect([seen.ran, existsSync(join(box.project, 'release'))]).toEqual([false, true]);
});

async function guarded(driver) {
  const box = await installed(driver.id);
  const { stdout } = await box.run(['propose', '--json'], { input: JSON.stringify(RULE) });
  await box.run(['approve', JSON.parse(stdout).id, '--yes'], { reject: true });
  return box;
}

test.for([gemini, copilot, opencode])('a guard refuses a command once in $name', async (driver) => {
  const box = await guarded(driver);
  const { seen, steps } = twice(box);
  const { requests } = await runSession(driver, box, steps);
  expect(requests[1].text).toMatch(REFUSAL);
  expect([seen.ran, existsSync(join(box.project, 'release'))]).toEqual([false, true]);
});

test('a guard refuses a patch once in Codex', async () => {
  const box = await guarded(codex);
  const file = box.write('generated/api.txt', 'old\n');
  const change = edit('generated/api.txt', 'old', 'new');
  const { notes } = await runSession(codex, box, [change, read('generated/api.txt'), change]);
  expect(notes[1]).toMatch(REFUSAL);
  expect([notes[3], box.read(file)]).toEqual(['', 'new\n']);
});

test('in Cline, which cannot refuse, a guard comes with the result', async () => {
  const { notes } = await runSession(cline, await guarded(cline), [shell('touch release')]);
  expect(notes[1]).toMatch(/went against.*Leave releases/s);
});
