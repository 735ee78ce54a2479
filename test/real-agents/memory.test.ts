import { expect, test } from 'vitest';
import { bloatedMemory } from '../support/memory.ts';
import { sandbox } from '../support/sandbox.ts';
import { claude, runSession } from './harness/index.ts';

test('rules at the end of an oversized index reach Claude Code only after compaction', async () => {
  const box = sandbox();
  const { entries, rules } = bloatedMemory(box);
  const firstRequest = async () => (await runSession(claude, box, [])).requests[0].text;

  const before = await firstRequest();
  expect(rules.filter(({ gist }) => before.includes(gist))).toEqual([]);
  // The audit and Claude Code cut at the same line.
  const { notLoaded } = await box.json(['memory', 'audit']);
  expect(entries.map(({ line }) => line).filter((line) => !before.includes(line))).toEqual(
    notLoaded.map(({ text }) => text),
  );

  await box.run(['memory', 'compact', '--yes'], { reject: true });
  const after = await firstRequest();
  expect(rules.filter(({ gist }) => !after.includes(gist))).toEqual([]);
});

test('the audit reads the folder that Claude Code loads, and skips what it skips', async () => {
  const box = sandbox();
  const entries = Array.from({ length: 210 }, (_, number) => `- ${'word '.repeat(20)}number ${number}.`);
  const comments = [
    '<!--\nTwo\n\nparts\n-->\n',
    '  <!-- in a list -->',
    '\n<!-- before --> text',
    '```\n<!-- code -->\n```',
  ];
  const lines = entries.flatMap((entry, number) => [entry, ...comments.slice(number, number + 1)]);
  box.write('../home/moved/MEMORY.md', `---\nname: index\n---\n\n<!-- top -->\n\n${lines.join('\n')}\n`);
  box.write('.claude/settings.local.json', '{ "autoMemoryDirectory": "~/moved" }');
  const { text } = (await runSession(claude, box, [])).requests[0];
  const { notLoaded } = await box.json(['memory', 'audit']);
  expect(notLoaded.map((entry) => entry.text)).toEqual(entries.filter((entry) => !text.includes(entry)));
});
