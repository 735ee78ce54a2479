import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { openRecord } from '../../setup/record.ts';
import { filesUnder, repository } from '../support/sandbox.ts';
import { user } from './user.ts';

const SKILL = '.claude/skills/avoid-repeating-failures/SKILL.md';
const THEIRS =
  '{\n    // mine\n    "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "say done" }] }] }\n}';

test.for([
  ['no file', undefined],
  ['an empty file', ''],
  ['an empty object', '{ }'],
  ['comments and hooks', THEIRS],
  ['a BOM and CRLF', `\ufeff${THEIRS.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${THEIRS}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${THEIRS}`, 'utf16le').swap16()],
])('with %s, an install, an upgrade and an uninstall leave the home as it was', async ([, content]) => {
  const me = user();
  if (content !== undefined) {
    for (const file of ['.claude/settings.json', '.claude.json', '.codex/hooks.json']) me.save(file, content);
    chmodSync(me.save('.codex/config.toml', 'model = "x"'), 0o640);
  }
  const before = me.snapshot();
  await me.install();
  await me.install({ source: me.newerBuild(), transport: 'command' });
  await me.install({ transport: 'service' });
  expect(me.snapshot()).not.toEqual(before);
  await me.uninstall({ agents: [] });
  expect(me.snapshot()).toEqual(before);
  expect(filesUnder(join(me.home, 'runtime'))).toEqual([]);
});

test('a second run changes nothing, and keeps the transport that was chosen', async () => {
  const me = user();
  await me.install({ transport: 'command' });
  expect((await me.install()).isEmpty).toBe(true);
  expect((await me.install({ agents: ['claude'], withHooks: false })).isEmpty).toBe(true);
  expect(existsSync(me.at('.claude.json'))).toBe(false);
});

test('what was changed after the install survives an upgrade and the uninstall, and so do lessons', async () => {
  const me = user();
  me.save('.claude/settings.json', '{}\n');
  await me.install();
  const lesson = me.save('.unloop/lessons/kept.md', 'a lesson');
  const settings = me.settings('.claude/settings.json');
  const mine = { hooks: [{ type: 'command', command: 'say done' }] };
  settings.hooks.Stop.push(mine);
  me.save('.claude/settings.json', JSON.stringify({ ...settings, model: 'opus' }, null, 4));
  await me.install({ source: me.newerBuild() });
  expect(me.settings('.claude/settings.json').hooks.Stop[1]).toEqual(mine);
  await me.uninstall();
  expect(me.text('.claude/settings.json')).toBe(JSON.stringify({ hooks: { Stop: [mine] }, model: 'opus' }, null, 4));
  expect(existsSync(lesson)).toBe(true);
});

test("an uninstall works after unloop's home is lost, and past a broken file that is not its business", async () => {
  const me = user();
  await me.install({ transport: 'command' });
  rmSync(me.home, { recursive: true });
  const broken = me.save('.claude.json', '{ broken');
  await me.uninstall({ agents: [] });
  expect(filesUnder(me.userHome).filter((file) => !file.startsWith(me.home))).toEqual([broken]);
});

test('an upgrade changes every Codex hook, grants no trust, and keeps only the runtime before it', async () => {
  const me = user();
  await me.install();
  const before = me.settings('.codex/hooks.json').hooks;
  await me.install({ source: me.newerBuild() });
  for (const [event, groups] of Object.entries(me.settings('.codex/hooks.json').hooks)) {
    expect(groups).toHaveLength(1);
    expect(groups).not.toEqual(before[event]);
  }
  expect(me.text('.codex/config.toml')).not.toMatch(/trust|approv/);
  await me.install({ source: me.newerBuild() });
  expect(readdirSync(join(me.home, 'runtime'))).toHaveLength(2);
});

test('links stay links, a dangling one too, and backups are private', async () => {
  const me = user();
  const target = me.save('dotfiles/settings.json', '{"env":{"KEY":"secret"}}');
  mkdirSync(me.at('.claude'));
  symlinkSync('../dotfiles/settings.json', me.at('.claude/settings.json'));
  symlinkSync('dotfiles/claude.json', me.at('.claude.json'));
  const before = me.snapshot();
  await me.install();
  expect(lstatSync(me.at('.claude/settings.json')).isSymbolicLink()).toBe(true);
  expect(me.read(target)).toContain('PostToolBatch');
  expect(me.text('dotfiles/claude.json')).toContain('serve');
  const backups = filesUnder(join(me.home, 'settings-backups'));
  expect(backups.map((file) => [me.read(file), statSync(file).mode & 0o777])).toEqual([
    ['{"env":{"KEY":"secret"}}', 0o600],
  ]);
  await me.uninstall();
  expect(me.snapshot()).toEqual(before);
});

test.for([
  ['{\n  "a": 1\n  "b": 2\n}', 'line 3 is not valid JSON'],
  [Buffer.from('{\n// caf\xe9\n}', 'latin1'), 'line 2 is not valid UTF-8'],
])('a file that does not parse is refused with its line, and nothing is written (%#)', async ([content, message]) => {
  const me = user();
  const file = me.save('.codex/hooks.json', content);
  const before = me.snapshot();
  await expect(me.install()).rejects.toThrow(`${file}: ${message}`);
  expect(me.snapshot()).toEqual(before);
  expect(existsSync(me.home)).toBe(false);
});

test('a failure at the last file puts back all the others', async () => {
  const me = user();
  me.save('.claude/settings.json', THEIRS);
  me.save('.unloop/config.schema.json/file', 'a folder stands where the last file goes');
  const before = me.snapshot();
  await expect(me.install()).rejects.toThrow('Every file is as it was.');
  expect(me.snapshot()).toEqual(before);
  expect(readdirSync(me.home)).toEqual(['config.schema.json']);
});

test('a file that cannot be written is refused with the cause, before anything is', async () => {
  const me = user();
  const inTheWay = me.save('.codex', 'a file');
  await expect(me.install()).rejects.toThrow(`${inTheWay} is not a folder`);
  expect(readdirSync(me.userHome)).toEqual(['.codex']);
});

test('a home that cannot hold the record is refused with the way round it', async () => {
  const me = user({ env: (box) => ({ UNLOOP_HOME: join(box.write('file', ''), 'home') }) });
  await expect(me.install({ withHooks: false })).rejects.toThrow('is not a folder; UNLOOP_HOME moves');
  expect(readdirSync(me.userHome)).toEqual([]);
});

test('CLAUDE_CONFIG_DIR and CODEX_HOME are honoured, and a folder that exists counts as a found agent', async () => {
  const me = user({
    env: ({ root }) => ({ CLAUDE_CONFIG_DIR: join(root, 'my claude'), CODEX_HOME: join(root, 'my codex') }),
  });
  await expect(me.install({ agents: [] })).rejects.toThrow(/no .*my codex, no `codex` on PATH.*--agent claude/s);
  for (const folder of ['my claude', 'my codex']) mkdirSync(join(me.root, folder));
  await me.install({ agents: [] });
  expect(readdirSync(join(me.root, 'my claude'))).toEqual(
    expect.arrayContaining(['.claude.json', 'settings.json', 'skills']),
  );
  expect(readdirSync(join(me.root, 'my codex'))).toEqual(['config.toml', 'hooks.json', 'skills']);
  expect(readdirSync(me.userHome)).toEqual(['.local', '.unloop']);
});

test("at project scope none of this machine's paths can be committed, and the scopes come out one at a time", async () => {
  const me = user();
  const before = me.snapshot();
  await me.install({ agents: ['claude'] });
  await me.install({ agents: ['claude'], scope: 'project' });
  const env = { HOME: me.userHome, PATH: process.env.PATH };
  const untracked = execaSync('git', ['ls-files', '-o', '--exclude-standard'], {
    cwd: me.project,
    env,
    extendEnv: false,
  });
  expect(untracked.stdout).toContain('SKILL.md');
  for (const file of untracked.stdout.split('\n')) expect(me.read(file)).not.toContain(me.root);
  await me.uninstall();
  expect(Object.keys(me.settings('.claude.json'))).toEqual(['projects']);
  expect(existsSync(me.at('.local/bin/unloop'))).toBe(true);
  await me.uninstall({ scope: 'project' });
  expect(me.snapshot()).toEqual(before);
});

test('a project that was deleted does not keep the runtime and the launcher alive', async () => {
  const me = user();
  await me.install({ agents: ['codex'], scope: 'project' });
  rmSync(me.project, { recursive: true });
  await me.uninstall({ agents: [] });
  expect(readdirSync(me.userHome)).toEqual(['.unloop']);
  expect(filesUnder(join(me.home, 'runtime'))).toEqual([]);
});

test("a repository's link cannot send the installer outside it", async () => {
  const me = user();
  mkdirSync(me.at('elsewhere'));
  symlinkSync(me.at('elsewhere'), join(me.project, '.codex'));
  await expect(me.install({ scope: 'project' })).rejects.toThrow('leads out of this project');
  expect(readdirSync(me.at('elsewhere'))).toEqual([]);
});

test('an upgrade replaces its own skills and drops retired ones, but an edited skill needs --force', async () => {
  const me = user();
  const older = me.newerBuild();
  me.write(join(older, 'skills/avoid-repeating-failures/SKILL.md'), 'older');
  me.write(join(older, 'skills/commands/retired.md'), 'retired');
  await me.install({ source: older, withHooks: false });
  expect(me.text('.claude/commands/retired.md')).toBe('retired');
  await me.install({ withHooks: false });
  expect(existsSync(me.at('.claude/commands/retired.md'))).toBe(false);
  expect(me.text(SKILL)).toMatch(/^---\nname: avoid-repeating-failures\n[ -~\n]+$/);
  me.save(SKILL, 'edited');
  expect((await me.install({ withHooks: false })).notes).toEqual([expect.stringContaining('--force')]);
  await me.install({ withHooks: false, force: true });
  expect(me.text(SKILL)).not.toBe('edited');
  expect(filesUnder(join(me.home, 'settings-backups')).map(me.read)).toEqual(['edited']);
});

test("a user's own program is never replaced, nor shadowed by a launcher", async () => {
  const me = user();
  const own = me.program('.local/bin/unloop', 'echo mine');
  await me.install({ force: true });
  await me.uninstall({ force: true });
  expect(me.read(own)).toContain('echo mine');
  rmSync(own);
  me.program('npm/unloop', 'echo from npm');
  me.env.PATH = me.at('npm');
  await me.install();
  expect(existsSync(own)).toBe(false);
});

test('an upgrade reaches an agent that has the hooks and is not otherwise found', async () => {
  const me = user();
  await me.install({ agents: ['claude', 'cline'], scope: 'project', transport: 'command' });
  me.save('.claude/settings.json', '{}');
  await me.install({ agents: [], scope: 'project', source: me.newerBuild() });
  const { parts } = openRecord(me.home).read();
  const entries = parts.filter(({ kind }) => kind === 'hooks').map(({ launch }) => launch.entry);
  expect(entries).toEqual([entries[0], entries[0]]);
});

test.for(['install.json', 'install-without-service.json'])('the record %s opens whole', (name) => {
  const me = user();
  const text = readFileSync(join(repository, 'test/fixtures/formats/v1', name), 'utf8');
  me.write(join(me.home, 'install.json'), text);
  const { data } = JSON.parse(text);
  expect(data.parts).not.toEqual([]);
  expect(openRecord(me.home).read()).toEqual(data);
});
