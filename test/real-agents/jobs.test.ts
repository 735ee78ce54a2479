import { expect, test } from 'vitest';
import { claude, runSession, shell, tool } from './harness/index.ts';
import { addLesson, FIX, installed, REMINDER } from './installed.ts';

test("Claude Code: a background command's failure gets its lesson, and timeouts their reminder", async () => {
  const box = await installed('claude');
  await addLesson(box, '{ commands: ["./build.sh*"], errors: ["no widget home is set"] }');
  box.write('hang.js', 'setTimeout(() => {}, 15_000);');
  const build = tool('Bash', { command: 'sleep 1; ./build.sh | tail', description: 'Build', run_in_background: true });
  const hang = tool('Bash', { command: 'node hang.js', timeout: 1000 });
  const { notes } = await runSession(claude, box, [build, shell('sleep 1.9'), shell('sleep 1.9'), hang, hang]);

  expect(notes.slice(1, 4).join()).toContain(FIX);
  expect(notes.slice(4, 6)).toEqual(['', expect.stringMatching(REMINDER)]);
});
