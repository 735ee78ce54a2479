import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defaultConfig } from '../../config/defaults.ts';
import { openWorkspace } from '../../config/workspace.ts';
import { contextOf, failure } from '../support/claude-payloads.ts';
import { sandbox } from '../support/sandbox.ts';

const load = (box) => openWorkspace(box.host, box.project);
const TEXT = '{\n  "mode": "block",\n  "window": { "maxCalls": 9 }\n}\n';

test.each([
  ['clean', TEXT],
  ['BOM and CRLF', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
  ['UTF-16LE', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16()],
  ['UTF-16 without a BOM', Buffer.from(TEXT, 'utf16le')],
  ['comments and a trailing comma', `// mine\n${TEXT.replace('9 }', '9 },')}`],
])('a config saved as %s gives the same settings', async (_, content) => {
  const box = sandbox();
  box.write(join(box.home, 'config.json'), content);
  const { config, configProblems } = await load(box);
  expect(configProblems).toEqual([]);
  expect(config).toEqual({ ...defaultConfig, mode: 'block', window: { ...defaultConfig.window, maxCalls: 9 } });
});

test.each([
  ['{ "window": { "maxCalls": "many" } }', 'window.maxCalls'],
  ['{ "window": { "maxCals": 9 } }', 'window.maxCals: unknown key'],
  ['{ "mode": "strict" }', 'mode: '],
  ['{ "ignore": { "paths": ["*a*a*a*a*a*b"] } }', 'ignore.paths[0]: use at most'],
  ['{\n"mode": block }', 'line 2'],
  ['[]', 'expected an object'],
])('%s: the CLI names file and cause, and hooks use the defaults', async (content, cause) => {
  const box = sandbox();
  const file = box.write(join(box.home, 'config.json'), content);
  const { exitCode, stderr } = await box.run(['mute']);
  expect(exitCode).toBe(1);
  expect(stderr).toContain(file);
  expect(stderr).toContain(cause);
  await box.hook(failure('./check', 'error: no schema'));
  expect(contextOf(await box.hook(failure('./check', 'error: no schema')))).toContain('[unloop]');
});

test("a repository tunes detection and adds to the user's ignore lists", async () => {
  const box = sandbox();
  box.configure({ ignore: { commands: ['mine'] }, window: { maxAgeMinutes: 5 } });
  box.write('.unloop/config.json', JSON.stringify({ ignore: { commands: ['theirs'] }, window: { maxCalls: 9 } }));
  const { config } = await load(box);
  expect(config.ignore.commands).toEqual(['mine', 'theirs']);
  expect(config.window).toMatchObject({ maxAgeMinutes: 5, maxCalls: 9 });
});

test.each([
  '{ "mode": "block" }',
  '{ "capture": "auto" }',
  '{ "promote": "auto" }',
  '{ "reviewer": { "backend": "command", "command": ["./run-me"] } }',
  '{ "__proto__": { "mode": "block" } }',
])('a repository cannot set %s', async (content) => {
  const box = sandbox();
  box.write('.unloop/config.json', content);
  expect((await load(box)).config).toEqual(defaultConfig);
});

test.skipIf(process.platform === 'win32')('a config linked to an endless device is refused', async () => {
  const box = sandbox();
  box.write('.unloop/keep', '');
  symlinkSync('/dev/zero', join(box.project, '.unloop/config.json'));
  expect((await load(box)).configProblems).toEqual([expect.stringContaining('not a regular file')]);
});

test("a fault in a repository's config is named, and stops no command", async () => {
  const box = sandbox();
  const file = box.write('.unloop/config.json', '{ "capture": "auto" }');
  expect(await box.run(['lessons', 'list'])).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining(`${file}: capture`),
  });
});
