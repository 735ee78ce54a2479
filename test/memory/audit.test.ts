import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contextOf, edit, sessionStart, success } from '../support/claude-payloads.ts';
import { inProcess } from '../support/in-process.ts';
import { bloatedMemory, memoryFolderOf } from '../support/memory.ts';
import { filesUnder, sandbox } from '../support/sandbox.ts';

test('an oversized index exits 1, names the rules that are not loaded, and writes nothing', async () => {
  const box = sandbox();
  bloatedMemory(box);
  const before = filesUnder(box.userHome);
  const { exitCode, stdout } = await box.run(['memory', 'audit']);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/line 252 \(a rule\): - \[Topic 249\]/);
  expect(filesUnder(box.userHome)).toEqual(before);
});

test.each([
  ['200 lines', 'x\n'.repeat(200), false],
  ['201 lines', 'x\n'.repeat(201), true],
  ['many bytes but few characters', `${'記'.repeat(120)}\n`.repeat(190), false],
  ['25,001 characters', `${'x'.repeat(24_999)}\ny`, true],
])('%s', async (_, text, over) => {
  const box = sandbox();
  box.write('notes/MEMORY.md', text);
  expect((await box.run(['memory', 'audit', '--dir', 'notes'])).exitCode).toBe(Number(over));
});

test('it finds long lines, broken links, duplicates, orphans and archive candidates', async () => {
  const box = sandbox();
  for (const name of ['a', 'b c', 'done', 'old', 'feedback_old', 'alone']) box.write(`notes/${name}.md`, 'Text.\n');
  const lines = [
    `- [A](a.md) — ${'記'.repeat(140)}`,
    '- [Gone](gone.md) — see [the web](https://example.test/x.md)',
    '- [A again](./a.md#top)',
    '- [Spaces](b%20c.md)',
    '- [Migration](done.md) — DONE',
    '- [Old](old.md) — 2020-01-01',
    '- [Old rule](feedback_old.md) — 2020-01-01',
  ];
  box.write('notes/MEMORY.md', lines.join('\n'));
  expect(await box.json(['memory', 'audit', '--dir', 'notes'])).toMatchObject({
    over: false,
    longLines: [{ line: 1 }],
    brokenLinks: [{ line: 2, target: 'gone.md' }],
    duplicates: [{ line: 3, firstLine: 1 }],
    orphans: ['alone.md'],
    archiveCandidates: [{ line: 5 }, { line: 6 }],
  });
});

test('no memory yet is fine, and a named folder without an index is not', async () => {
  const { run } = sandbox();
  expect(await run(['memory', 'audit'])).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('looked in') });
  expect(await run(['memory', 'audit', '--dir', 'nope'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('no MEMORY.md'),
  });
});

test('a session start warns the user once, and not the model', async () => {
  const box = sandbox();
  bloatedMemory(box);
  expect(await inProcess(box)(sessionStart())).toEqual({
    systemMessage: expect.stringContaining('unloop memory audit'),
  });
  expect(await inProcess(box)(sessionStart('compact'))).toBeUndefined();
});

const LONG = `- [B](b.md) — ${'word '.repeat(100)}`;

test.each([
  ['a long line', LONG, /over 400 bytes/],
  ['a second line for a topic', '- [A, updated](a.md) — more', /second line/],
])('an edit that adds %s gets one short note', async (_, line, note) => {
  const box = sandbox();
  const index = box.write(join(memoryFolderOf(box), 'MEMORY.md'), `- [A](a.md) — short\n${line}\n`);
  const added = () => edit(index, '- [A](a.md) — short', `- [A](a.md) — short\n${line}`);
  expect(contextOf(await inProcess(box)(added()))).toMatch(note);
  expect(await inProcess(box)(added())).toBeUndefined();
});

test('a shell command that appends a long line gets it too', async () => {
  const box = sandbox();
  const index = box.write(join(memoryFolderOf(box), 'MEMORY.md'), `${LONG}\n`);
  expect(contextOf(await inProcess(box)(success(`echo '${LONG}' >> "${index}"`)))).toMatch(/over 400 bytes/);
});

test("a good edit of a bad index, and an edit of a project's own MEMORY.md, get none", async () => {
  const box = sandbox();
  const index = box.write(join(memoryFolderOf(box), 'MEMORY.md'), `${LONG}\n- [C](c.md) — short\n`);
  expect(await inProcess(box)(edit(index, LONG, `${LONG}\n- [C](c.md) — short`))).toBeUndefined();
  expect(await inProcess(box)(edit(box.write('MEMORY.md', LONG), '', LONG))).toBeUndefined();
});

test('front matter and comments count toward nothing', async () => {
  const box = sandbox();
  const hidden = `---\nname: index\n---\n<!--\n${'- [Gone](gone.md)\n'.repeat(50)}${'x'.repeat(26_000)}\n-->\n\n`;
  box.write('notes/MEMORY.md', `${hidden}${'x\n'.repeat(200)}`);
  const audit = () => box.json(['memory', 'audit', '--dir', 'notes']);
  expect(await audit()).toMatchObject({ over: false, size: { lines: 200 }, longLines: [], brokenLinks: [] });
  box.write('notes/MEMORY.md', `${hidden}${'x\n'.repeat(200)}last\n`);
  expect((await audit()).notLoaded).toEqual([{ line: 258, text: 'last', rule: false }]);
});

test('a file that a topic links to, in any way, is no orphan', async () => {
  const box = sandbox();
  for (const name of ['wiki', 'bare', 'up', 'deep/near', 'deep/far_away']) box.write(`notes/${name}.md`, 'Text.');
  box.write('notes/n1.md', '---\nname: by-name\n---\n');
  box.write('notes/alone.md', 'This is [[alone]].');
  box.write('notes/deep/a.md', '[[wiki#Top]], `bare.md`, [Up](../up.md), [Near](near.md), [[far-away]], [[by-name]]');
  box.write('notes/MEMORY.md', '- [A](deep/a.md)');
  expect((await box.json(['memory', 'audit', '--dir', 'notes'])).orphans).toEqual(['alone.md']);
});

test.for([
  ['- See also [A](a.md)', false],
  ['  - see also: [[a]]', false],
  ['- b.md: deploys, as in [A](a.md)', false],
  ['- Vor dem Deploy bitte [A](a.md) lesen', false],
  ['- **[A, updated](a.md)** — more', true],
  ['- Update: a.md', true],
])('%j beside the entry of a.md is a duplicate: %s', async ([line, isDuplicate]) => {
  const box = sandbox();
  for (const name of ['a', 'b']) box.write(`notes/${name}.md`, 'Text.');
  box.write('notes/MEMORY.md', `- [A](a.md) — first\n${line}\n`);
  expect((await box.json(['memory', 'audit', '--dir', 'notes'])).duplicates).toHaveLength(Number(isDuplicate));
});

test.for(['settings.json', 'settings.local.json'])(
  'memory that %s moves is read there, and not written',
  async (name) => {
    const box = sandbox();
    box.write(`.claude/${name}`, '{ "autoMemoryDirectory": "~/moved" }');
    const index = box.write('../home/moved/MEMORY.md', 'x\n'.repeat(201));
    const told = { exitCode: 1, stderr: expect.stringMatching(/autoMemoryDirectory.*moved.*--dir/) };
    expect(await box.run(['memory', 'audit'])).toMatchObject({ ...told, stdout: expect.stringContaining(index) });
    expect(await box.run(['memory', 'compact', '--yes'])).toMatchObject(told);
    expect(box.read(index)).toBe('x\n'.repeat(201));
    expect((await inProcess(box)(sessionStart())).systemMessage).toContain('unloop memory audit');
  },
);
