import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyChanges } from '../../gate/apply.ts';
import { listArchived, restoreArchived } from '../../gate/archive.ts';
import { filesWritten } from '../../gate/history.ts';
import { fileSnapshot } from '../../gate/snapshot.ts';
import { transact } from '../../gate/transaction.ts';
import { undo } from '../../gate/undo.ts';
import { change, create, drop, gateBox, lessonText, listOf } from '../support/gate.ts';
import { filesUnder } from '../support/sandbox.ts';

const posix = test.skipIf(process.platform === 'win32');
const utf16 = (text) => Buffer.from(text, 'utf16le');

test('a change list makes, edits and archives files, and undo takes all of it back', async () => {
  const { workspace, write, read, path } = await gateBox();
  const changes = [
    create(path('notes/deep/new.md'), 'new\n'),
    change(write('AGENTS.md', 'one\n'), 'one\n', 'one\ntwo\n'),
    drop(write('old.md', 'old\n'), 'old\n'),
  ];
  applyChanges(workspace, listOf(changes));
  expect([read('notes/deep/new.md'), read('AGENTS.md'), existsSync(path('old.md'))]).toEqual([
    'new\n',
    'one\ntwo\n',
    false,
  ]);
  expect(listArchived(workspace).map(({ copy }) => read(copy))).toEqual(['old\n']);
  expect(filesWritten(workspace)).toMatchObject([{ file: path('notes/deep/new.md'), origin: 'user' }]);

  undo(workspace);
  expect([existsSync(path('notes')), read('AGENTS.md'), read('old.md')]).toEqual([false, 'one\n', 'old\n']);
  expect([listArchived(workspace).map(({ copy }) => read(copy)), filesWritten(workspace)]).toEqual([['new\n'], []]);
  expect(() => undo(workspace)).toThrow('nothing to undo');
});

test.for([
  ['a BOM and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', (text) => utf16(`\uFEFF${text}`)],
  ['UTF-16 with no BOM', utf16],
  ['big-endian UTF-16', (text) => utf16(`\uFEFF${text}`).swap16()],
])('an edit keeps %s', async ([, save]) => {
  const { workspace, write } = await gateBox();
  const file = write('AGENTS.md', save('café\n'));
  applyChanges(workspace, listOf([change(file, 'café\n', 'café\nthé\n')]));
  expect(readFileSync(file)).toEqual(save('café\nthé\n'));
  undo(workspace);
  expect(readFileSync(file)).toEqual(save('café\n'));
});

test('a file in another encoding is not garbled by an edit', async () => {
  const { workspace, write } = await gateBox();
  const file = write('AGENTS.md', Buffer.from('café\n', 'latin1'));
  expect(() => applyChanges(workspace, listOf([change(file, 'caf\uFFFD\n', 'x\n')]))).toThrow('Save it as UTF-8');
});

test('one file that changed meanwhile stops the whole list', async () => {
  const { workspace, write, path } = await gateBox();
  const changes = [create(path('a.md'), 'a\n'), change(write('b.md', 'mine\n'), 'b\n', 'c\n')];
  expect(() => applyChanges(workspace, listOf(changes))).toThrow('b.md has changed since');
  expect(() => applyChanges(workspace, listOf([create(path('b.md'), 'c\n')]))).toThrow('b.md has been created');
  expect(existsSync(path('a.md'))).toBe(false);
});

test('a write that fails halfway puts back the files before it', async () => {
  const { home, write, read, path } = await gateBox();
  const file = write('a.md', 'before\n');
  // The second write turns the third one's folder into a file.
  const writes = [file, path('x/y'), path('x/y/z.md')].map((to) => ({
    path: to,
    content: fileSnapshot('after', 0o644),
  }));
  const applied = { id: '0000aaaa', title: 'Three files', origin: 'user', at: 0, changes: [] };
  expect(() => transact(home, () => ({ applied, writes }))).toThrow('Every file was put back');
  expect([read('a.md'), existsSync(path('x'))]).toEqual(['before\n', false]);
});

test('undo refuses to lose a later edit, and steps back one list at a time', async () => {
  const { workspace, write, read } = await gateBox();
  const file = write('a.md', '1\n');
  const first = applyChanges(workspace, listOf([change(file, '1\n', '2\n')]));
  applyChanges(workspace, listOf([change(file, '2\n', '3\n')]));
  expect(() => undo(workspace, first.id)).toThrow('undoing would lose that');
  undo(workspace);
  undo(workspace);
  expect(read(file)).toBe('1\n');
  expect(() => undo(workspace, first.id)).toThrow('undone already');
});

posix('an archived file comes back with its bytes and mode, and that can be undone too', async () => {
  const { workspace, write, read } = await gateBox();
  const file = write('a.md', 'one\r\n');
  chmodSync(file, 0o664);
  applyChanges(workspace, listOf([drop(file, 'one\n', 'memory')]));
  expect(listArchived(workspace, 'lesson')).toEqual([]);
  restoreArchived(workspace, listArchived(workspace, 'memory')[0]);
  expect([read(file), statSync(file).mode & 0o777, listArchived(workspace)]).toEqual(['one\r\n', 0o664, []]);
  undo(workspace);
  write(file, 'another\n');
  expect(() => restoreArchived(workspace, listArchived(workspace)[0])).toThrow('exists again');
});

test.for([
  ['no front matter', '# Deploy\n', 'front matter'],
  ['broken YAML', '---\nname: [\n---\nGo.\n', 'front matter:'],
  ['no description', '---\nname: deploy\n---\nGo.\n', 'description'],
  ['another name than its folder', '---\nname: ship\ndescription: Ships\n---\nGo.\n', 'name of its folder'],
  ['no instructions', '---\nname: deploy\ndescription: Ships\n---\n', 'no instructions'],
])('a skill with %s leaves no file', async ([, text, cause]) => {
  const { workspace, path } = await gateBox();
  const changes = [create(path('a.md'), 'a\n'), create(path('.claude/skills/deploy/SKILL.md'), text, 'skill')];
  expect(() => applyChanges(workspace, listOf(changes))).toThrow(cause);
  expect([existsSync(path('a.md')), existsSync(path('.claude'))]).toEqual([false, false]);
});

test('a lesson is linted, with the line of each finding', async () => {
  const { workspace, lessonFile } = await gateBox();
  const text = lessonText('leaky', 'Run `DB_PASS=hunter2hunter2 make`.');
  expect(() => applyChanges(workspace, listOf([create(lessonFile('leaky'), text, 'lesson')]))).toThrow(/leaky\.md:9: /);
  expect(existsSync(lessonFile('leaky'))).toBe(false);
});

posix("the user's own link is written through and survives, as does the mode", async () => {
  const { workspace, write, read, root, userHome } = await gateBox();
  const dotfile = write(join(root, 'dotfiles/claude'), 'one\n');
  chmodSync(dotfile, 0o640);
  const link = join(userHome, '.claude/CLAUDE.md');
  mkdirSync(join(userHome, '.claude'));
  symlinkSync(dotfile, link);
  applyChanges(workspace, listOf([change(link, 'one\n', 'two\n')]));
  expect([lstatSync(link).isSymbolicLink(), read(dotfile), statSync(dotfile).mode & 0o777]).toEqual([
    true,
    'two\n',
    0o640,
  ]);
  applyChanges(workspace, listOf([drop(link, 'two\n')]));
  expect([existsSync(link), read(dotfile)]).toEqual([false, 'two\n']);
  undo(workspace);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
});

posix("a repository's links never lead a write outside it, into .git or to a script", async () => {
  const { workspace, write, read, root, path } = await gateBox();
  const outside = write(join(root, 'outside/notes.md'), 'theirs\n');
  symlinkSync(outside, path('CLAUDE.md'));
  symlinkSync(join(root, 'outside'), path('.claude'));
  symlinkSync(join(root, 'outside/absent.md'), path('dangling.md'));
  symlinkSync(path('.git/notes.md'), path('git.md'));
  symlinkSync(path('build.sh'), path('script.md'));
  symlinkSync(path('loop.md'), path('loop.md'));
  const refusals = [
    [change(path('CLAUDE.md'), 'theirs\n', 'ours\n'), 'which is outside'],
    [drop(path('.claude/notes.md'), 'theirs\n'), 'which is outside'],
    [create(path('.claude/memories/a.md'), 'a\n'), 'which is outside'],
    [create(path('dangling.md'), 'a\n'), 'which is outside'],
    [create(path('../outside/b.md'), 'a\n'), 'is outside this project'],
    [create(path('git.md'), 'a\n'), 'does not write to'],
    [create(path('script.md'), 'a\n'), 'does not write to'],
    [create(path('loop.md'), 'a\n'), 'loop of links'],
    [create(path('Makefile'), 'a\n'), 'not a Markdown file'],
  ];
  for (const [one, cause] of refusals) expect(() => applyChanges(workspace, listOf([one]))).toThrow(cause);
  expect([filesUnder(join(root, 'outside')), read(outside)]).toEqual([[outside], 'theirs\n']);
});

posix('a link that stays in the repository is followed', async () => {
  const { workspace, write, read, path } = await gateBox();
  symlinkSync(write('AGENTS.md', 'one\n'), path('CLAUDE.md'));
  applyChanges(workspace, listOf([change(path('CLAUDE.md'), 'one\n', 'two\n')]));
  expect(read('AGENTS.md')).toBe('two\n');
});

test("a plugin's files are never edited", async () => {
  const { workspace, write, userHome } = await gateBox();
  const file = write(join(userHome, '.claude/plugins/cache/tool/notes.md'), 'one\n');
  expect(() => applyChanges(workspace, listOf([change(file, 'one\n', 'two\n')]))).toThrow('local copy');
});

test('260 files in a folder that the user named are changed and put back exactly', async () => {
  const { workspace, write, read, root } = await gateBox();
  const allowedFolder = join(root, 'memory');
  const files = Array.from({ length: 260 }, (_, n) => write(join(allowedFolder, `${n}.md`), `a\r\n${n}\nb`));
  const changes = files.map((file, n) => change(file, `a\n${n}\nb`, 'new\n', 'memory'));
  applyChanges(workspace, listOf(changes, { allowedFolder }));
  expect(new Set(files.map(read))).toEqual(new Set(['new\n']));
  undo(workspace);
  expect(files.map(read)).toEqual(files.map((_, n) => `a\r\n${n}\nb`));
});
