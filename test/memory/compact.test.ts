import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planCompaction } from '../../memory/compact.ts';
import { bloatedMemory } from '../support/memory.ts';
import { filesUnder, sandbox } from '../support/sandbox.ts';

const NOW = Date.parse('2026-06-01T09:00:00Z');
const contents = (folder) => Object.fromEntries(filesUnder(folder).map((file) => [file, readFileSync(file, 'latin1')]));

function expectLoadsWhole(index) {
  const lines = index.trimEnd().split('\n');
  expect(lines.length).toBeLessThanOrEqual(200);
  expect(index.trimEnd().length).toBeLessThanOrEqual(25_000);
  expect(Math.max(...lines.map((line) => Buffer.byteLength(line)))).toBeLessThanOrEqual(400);
}

test('a 160 KB index of 261 entries is made to fit, rules first; a second run and an undo are exact', async () => {
  const box = sandbox();
  const { folder, index, entries, rules } = bloatedMemory(box);
  const original = contents(folder);
  expect(original[index].length).toBeGreaterThan(160_000);

  expect((await box.run(['memory', 'compact'])).exitCode).toBe(1);
  expect(contents(folder)).toEqual(original);

  expect((await box.run(['memory', 'compact', '--yes'])).exitCode).toBe(0);
  const compacted = box.read(index);
  expectLoadsWhole(compacted);
  const listed = compacted.split('\n').filter((line) => line.startsWith('- '));
  expect(listed.slice(0, rules.length)).toEqual(rules.map(({ gist }) => expect.stringContaining(gist)));
  expect(listed[rules.length]).toContain('(topic-0.md)');
  const archive = box.read(join(folder, 'MEMORY-ARCHIVE.md'));
  expect(archive).toMatch(/## Snapshot of MEMORY.md, \d{4}-\d\d-\d\d/);
  for (const { file, line } of entries) {
    expect(archive).toContain(line);
    expect(box.read(join(folder, file))).toContain(line);
  }
  expect(await box.json(['memory', 'audit'])).toMatchObject({
    over: false,
    longLines: [],
    orphans: [],
    brokenLinks: [],
  });

  const once = contents(folder);
  expect((await box.run(['memory', 'compact', '--yes'])).stdout).toContain('Nothing to do');
  expect(contents(folder)).toEqual(once);

  await box.run(['undo', '--yes'], { reject: true });
  expect(contents(folder)).toEqual(original);
});

const words = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 40 }),
  fc.lorem({ maxCount: 150, size: 'max' }),
  fc.constant('記'.repeat(300)),
);
const target = fc.constantFrom(
  'a.md',
  'feedback_b.md',
  '<c d.md>',
  'gone.md',
  '../outside.md',
  'MEMORY.md',
  'https://example.test/x.md',
);
const anyLine = fc.oneof(
  fc.tuple(words, target, words).map(([title, file, rest]) => `- [${title}](${file}) — ${rest}`),
  words,
  words.map((text) => `  - ${text}`),
  words.map((text) => `## ${text}`),
  fc.constantFrom('', '```', '## Rules', '# Title'),
);

test('no line is lost, loose notes and broken links included; the result fits and stays as it is', () => {
  const topics = new Map(['a.md', 'feedback_b.md', 'c d.md'].map((name) => [name, { text: 'Kept.', modifiedAt: NOW }]));
  let compactions = 0;
  fc.assert(
    fc.property(fc.array(anyLine, { maxLength: 400, size: 'max' }), (lines) => {
      const { files } = planCompaction({ index: lines.join('\n'), archive: 'Earlier.\n', topics }, NOW) ?? {};
      if (!files) return expectLoadsWhole(lines.join('\n'));
      compactions++;
      const [index, archive] = [files.get('MEMORY.md'), files.get('MEMORY-ARCHIVE.md')];
      expect(archive.startsWith('Earlier.\n')).toBe(true);
      expect(lines.filter((line) => !archive.includes(line.trimEnd()))).toEqual([]);
      for (const [name, text] of files)
        if (!name.startsWith('MEMORY')) expect(text.startsWith(topics.get(name).text)).toBe(true);
      expectLoadsWhole(index);
      expect(planCompaction({ index, archive, topics }, NOW)).toBeUndefined();
    }),
    { seed: 11, numRuns: 150 },
  );
  expect(compactions).toBeGreaterThan(100);
});

test('an index that fits keeps its order, and only its long line is shortened', () => {
  const lines = ['# Mine', 'A note.', `- [A](a.md) — ${'word '.repeat(100)}`, '- [B](feedback_b.md) — short'];
  const { files } = planCompaction({ index: lines.join('\n'), topics: new Map() }, NOW);
  expect(files.get('MEMORY.md').trimEnd().split('\n')).toEqual(
    lines.with(2, expect.stringMatching(/^- \[A\]\(a\.md\) — word .*…$/)),
  );
});

test('the newest entries stay, and rules that find no room are counted', () => {
  const dated = Array.from(
    { length: 300 },
    (_, day) => `- [${new Date(NOW - day * 86_400_000).toISOString().slice(0, 10)}](day-${day}.md)`,
  );
  const index = planCompaction({ index: dated.join('\n'), topics: new Map() }, NOW).files.get('MEMORY.md');
  expect([index.includes('(day-0.md)'), index.includes('(day-299.md)')]).toEqual([true, false]);
  const rules = dated.map((line) => line.replace('day-', 'feedback-'));
  expect(planCompaction({ index: rules.join('\n'), topics: new Map() }, NOW).leftOut).toEqual({
    rules: 111,
    others: 0,
  });
});

test('an index saved with a BOM and CRLF is compacted alike, and keeps its line ends', async () => {
  const results = [];
  for (const save of [(text) => text, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
    const box = sandbox();
    const index = box.write('notes/MEMORY.md', save(`# Mine\n- [A](a.md) — ${'word '.repeat(100)}\n`));
    await box.run(['memory', 'compact', '--dir', 'notes', '--yes'], { reject: true });
    results.push(box.read(index));
  }
  expect(results[1]).toBe(`\uFEFF${results[0].replaceAll('\n', '\r\n')}`);
});

const filler = Array.from({ length: 210 }, (_, number) => `- note ${number}`).join('\n');

test.for([
  ['a bare name', '- no-push.md: never push'],
  ['a name in backticks', `- Never push, see \`no-push.md\`.${' And more.'.repeat(60)}`],
  ['a wiki link', '- [[no-push]] never push'],
  ['brackets in its title', '- [[CI] Never push](no-push.md)'],
  ['code in three backticks before it', '```make``` builds\n- [Never push](no-push.md)'],
  ['a fence left open before it', '```\n- [Never push](no-push.md)'],
])('a rule with %s is known as one', ([, line]) => {
  const topics = new Map([['no-push.md', { text: '---\ntype: feedback\n---\n', modifiedAt: 0 }]]);
  const { files } = planCompaction({ index: `${filler}\n${line}\n`, archive: undefined, topics }, NOW);
  expect(files.get('MEMORY.md')).toMatch(/## Rules and feedback\n.*no-push/);
  expect(files.has('no-push.md')).toBe(line.length > 400);
});

test.skipIf(process.platform === 'win32')('odd topic files are left alone, and do not stop a compaction', async () => {
  const box = sandbox();
  const entries = ['latin', 'alias', 'outside', 'loop', 'plain'].map((name) => `- [${name}](feedback_${name}.md)`);
  const index = box.write('memory/MEMORY.md', `${filler}\n${entries.join('\n')}\n`);
  const latin = box.write('memory/feedback_latin.md', Buffer.from('café\n', 'latin1'));
  box.write('memory/feedback_plain.md', 'plain\n');
  const link = (target, path) => symlinkSync(target, join(box.project, path));
  link('feedback_plain.md', 'memory/feedback_alias.md');
  link(box.write(join(box.root, 'outside.md'), 'theirs\n'), 'memory/feedback_outside.md');
  link('feedback_loop.md', 'memory/feedback_loop.md');
  symlinkSync(join(box.project, 'memory'), join(box.root, 'linked'));

  expect((await box.run(['memory', 'compact', '--yes', '--dir', join(box.root, 'linked')])).exitCode).toBe(0);
  expect(box.read(index)).toContain(`## Rules and feedback\n${entries.join('\n')}`);
  expect([readFileSync(latin, 'latin1'), box.read('../outside.md')]).toEqual(['café\n', 'theirs\n']);
});

const compacted = (lines) =>
  planCompaction({ index: `${lines.join('\n')}\n`, archive: undefined, topics: new Map() }, NOW).files.get('MEMORY.md');
const recent = Array.from({ length: 210 }, (_, index) => `- [Task ${index}](task-${index}.md) — 2026-05-30`);

test('a heading makes an entry a rule, and a warning stays above its entries', () => {
  const [rule, old] = ['- [Push](push.md) — never force-push', '- [Old](old.md) — call /v1/users'];
  const index = compacted(['## Rules', rule, '## Legacy (do not use)', old, '## Work', ...recent]);
  expect(index).toContain(`## Rules and feedback\n${rule}\n`);
  expect(index).toContain(`## Legacy (do not use)\n${old}\n`);
});

test('no line ends up under a heading that changes its sense', () => {
  const old = '- [Yarn](feedback_yarn.md) — use yarn';
  const index = compacted([
    '## Never do this',
    '- Deploy on Friday',
    '## Notes',
    '- Use pnpm',
    '## Deprecated rules',
    old,
    '## Work',
    ...recent,
  ]);
  expect(index).toContain(`- Deploy on Friday\n## Notes\n- Use pnpm\n## Deprecated rules\n${old}\n`);
});

test("compaction's own headings are not taken for the user's", () => {
  const again = compacted([...compacted(recent).split('\n'), 'A loose note.', ...recent.map((line) => `${line}!`)]);
  expect(again.match(/^## .*/gm)).toEqual(['## Notes', '## Recent']);
});

test('a long loose note in an index that fits loses no word', () => {
  const note = `- Deploy ${'when the suite is green '.repeat(22)}but never on Friday.`;
  const index = compacted(['# Memory', note]);
  expectLoadsWhole(index);
  expect(index.replaceAll('\n  ', ' ')).toBe(`# Memory\n${note}\n`);
});

const numbered = (count, line) => Array.from({ length: count }, (_, number) => line(number));
const topicsUpTo = (count) => new Map(numbered(count, (n) => [`t${n}.md`, { text: 'Kept.', modifiedAt: NOW }]));
const LINKS = [
  ...numbered(8, (n) => `[The topic with the number ${n} and its long title](t${n}.md)`),
  '[[t8]]',
  '`t9.md`',
  '[docs](https://example.test/docs)',
  'https://example.test/board',
];

test.for([
  ['few words', 1, []],
  ['many words', 60, []],
  ['an index that is over by its characters', 60, numbered(60, (n) => `- [E](e${n}.md) — ${'word '.repeat(100)}`)],
])('a long line keeps every link, with %s', ([, words, others]) => {
  const line = `- Related: ${LINKS.map((link) => `${link} ${'word '.repeat(words)}`).join('· ')}`;
  const topics = topicsUpTo(10);
  const index = planCompaction({ index: [line, ...others].join('\n'), topics }, NOW).files.get('MEMORY.md');
  expectLoadsWhole(index);
  expect(LINKS.filter((link) => !index.includes(link))).toEqual([]);
  expect(planCompaction({ index, topics }, NOW)).toBeUndefined();
});

test('a line of links is left long when a full index has no room to split it', () => {
  const index = [LINKS.join(' '), ...numbered(199, (n) => `- note ${n}`)].join('\n');
  expect(planCompaction({ index, topics: topicsUpTo(10) }, NOW)).toBeUndefined();
});

test('one line five bytes over touches its own topic and no other', () => {
  const lines = numbered(34, (n) => `- [T](t${n}.md) — short`).with(7, '- [T](t7.md) — '.padEnd(403, 'word '));
  const { files } = planCompaction({ index: lines.join('\n'), topics: topicsUpTo(34) }, NOW);
  expect([...files.keys()]).toEqual(['MEMORY.md', 't7.md', 'MEMORY-ARCHIVE.md']);
});

test.for([188, 200])('%i entries all stay when shortening them makes room', (count) => {
  const index = compacted(numbered(count, (n) => `- [T](t${n}.md) — ${'word '.repeat(30)}`));
  expectLoadsWhole(index);
  expect(new Set(index.match(/\(t\d+\.md\)/g)).size).toBe(count);
});

test('front matter and comments are kept as they are', () => {
  const hidden = ['---', 'name: index', '---', '<!--', `- [Off](off.md) ${'word '.repeat(100)}`, '-->'];
  for (const rest of [recent, [`- [A](a.md) — ${'word '.repeat(100)}`]])
    expect(compacted([...hidden, ...rest]).split('\n', hidden.length)).toEqual(hidden);
});
