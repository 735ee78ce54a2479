import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseLesson } from '../../lessons/file/parse.ts';
import { localise } from '../../setup/locales/localise.ts';
import { LOCALES, PHRASES } from '../../setup/locales/phrases.ts';
import { repository } from '../support/sandbox.ts';
import { user } from './user.ts';

const SKILL = 'skills/avoid-repeating-failures/SKILL.md';
const skills = readdirSync(join(repository, 'skills')).filter((name) => name !== 'commands');
const textOf = (name) => readFileSync(join(repository, 'skills', name, 'SKILL.md'), 'utf8');
const frontOf = (text) => parse(text.split(/^---\r?$/m)[1]);
const bodyOf = (text) => text.slice(text.indexOf('\n---'));

test.for(skills)('%s takes each language, stays ASCII, and changes only in its description', (name) => {
  const plain = textOf(name);
  for (const locale of LOCALES) {
    const text = localise(plain, [locale]);
    expect(text).toMatch(/^[\n -~]+$/);
    expect(bodyOf(text)).toBe(bodyOf(plain));
    expect(frontOf(text)).toEqual({
      ...frontOf(plain),
      description: expect.stringContaining(frontOf(plain).description),
    });
    for (const phrase of PHRASES[name][locale]) expect(frontOf(text).description).toContain(phrase);
  }
});

test.for(['"Does: this."', '>\n  Does:\n  this.', "'Does: this.' # why"])(
  'a description written %j is extended',
  (value) => {
    for (const eol of ['\n', '\r\n']) {
      const skill = `---\nname: other\ndescription: ${value}\nlicense: MIT\n---\nBody\n`.replaceAll('\n', eol);
      const description = 'Does: this. Also when the user asks in Korean.';
      expect(frontOf(localise(skill, ['ko']))).toEqual({ name: 'other', description, license: 'MIT' });
    }
  },
);

test('a description that agents would refuse as too long is not written', () => {
  expect(() => localise(`---\nname: long\ndescription: ${'a'.repeat(1000)}\n---\n`, ['zh'])).toThrow('fewer locales');
});

test('a locale lasts through later installs until it is changed, and leaves with an uninstall', async () => {
  const me = user();
  const install = (...flags) => me.run(['install', '--agent', 'claude', '--yes', ...flags]);
  await install('--locale', 'zh_CN.UTF-8,ja');
  expect(frontOf(me.text(`.claude/${SKILL}`)).description).toMatch(/又报错了.*また同じエラー/);
  expect((await install()).stdout).toContain('Already up to date');
  await install('--locale', 'en');
  expect(me.text(`.claude/${SKILL}`)).toBe(textOf('avoid-repeating-failures'));
  expect(await install('--locale', 'tlh')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('en, zh') });
  await install('--locale', 'zh');
  await install('--uninstall');
  expect(readdirSync(me.userHome)).toEqual(['.unloop']);
});

test('agents that share a skills folder share its locale', async () => {
  const me = user();
  await me.install({ agents: ['gemini'], withHooks: false, locales: ['zh'] });
  await me.install({ agents: ['opencode'], withHooks: false });
  expect(frontOf(me.text(`.agents/${SKILL}`)).description).toContain('又报错了');
});

test('the lesson that the skill gives as its example is a valid one', () => {
  const [, example] = /```markdown\n(.*?)```/s.exec(textOf('avoid-repeating-failures'));
  expect(parseLesson(example).when).toMatchObject({ commands: ['*jest*'], errors: [expect.any(String)] });
});
