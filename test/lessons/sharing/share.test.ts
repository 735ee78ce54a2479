import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lessonText, saveLesson } from '../../support/lessons.ts';
import { filesUnder, sandbox } from '../../support/sandbox.ts';

const NAME = 'jest-needs-babel-env';
const SHARED = `.unloop/lessons/${NAME}.md`;
const homes = async (box) => (await box.json(['lessons', 'list'])).map(({ home, trusted }) => [home, trusted]);
const share = (box) => box.run(['lessons', 'share', NAME, '--yes']);

test('a shared lesson moves to the repository, stays in force, and can be taken back', async () => {
  const box = sandbox();
  await saveLesson(box);
  expect((await box.run(['lessons', 'share', NAME])).exitCode).toBe(1);
  expect(existsSync(join(box.project, '.unloop'))).toBe(false);
  expect((await share(box)).stdout).toContain(`Commit ${SHARED}`);
  expect(box.read(SHARED)).toBe(lessonText());
  expect(await homes(box)).toEqual([['team', true]]);
  await box.run(['undo', '--yes']);
  expect(await homes(box)).toEqual([['project', true]]);
});

test("it leaves this machine's folders and its promotion behind", async () => {
  const box = sandbox();
  await saveLesson(box, {
    when: `\n  commands: ["node ${box.project}/check.js*"]\n  errors: ["Cannot find module '${box.project}/dist/app.js'"]`,
    keys: `promoted: ${box.userHome}/.claude/CLAUDE.md\n`,
    fix: `Run \`${box.userHome}/bin/build ${box.project}/src\` after \`cd ${box.project}\`.`,
  });
  await share(box);
  expect(box.read(SHARED)).not.toMatch(/promoted|unloop test/);
  expect(await box.json(['lessons', 'show', NAME])).toMatchObject({
    when: { commands: ['node */check.js*'], errors: ["/dist/app.js'"] },
    fix: 'Run `~/bin/build src` after `cd $(git rev-parse --show-toplevel)`.',
  });
});

test("it replaces no teammate's lesson, and names nobody's home", async () => {
  const box = sandbox();
  await saveLesson(box, { fix: 'Run `/home/kim/bin/jest`.' });
  expect((await share(box)).stderr).toContain('home folder');
  await saveLesson(box, {}, 'team');
  expect((await share(box)).stderr).toContain('holds another lesson');
  expect(box.read(SHARED)).toBe(lessonText());
});

test('lessons and drafts travel to another machine, where they wait in the inbox', async () => {
  const [one, other] = [sandbox(), sandbox()];
  await saveLesson(one, { name: 'mine' });
  await saveLesson(one, { name: 'everywhere' }, 'global');
  await saveLesson(one, { name: 'ours' }, 'team');
  await one.run(['lessons', 'import', one.write('../draft.md', lessonText({ name: 'drafted' }))]);
  const folder = join(one.root, 'out');
  expect((await one.run(['lessons', 'export', folder])).stdout).toContain('2 lessons and 1 draft');
  expect(filesUnder(folder)).toHaveLength(3);

  one.write(join(folder, 'bad.md'), lessonText({ name: 'bad', when: '\n  errors: ["error"]' }));
  const { exitCode, stderr } = await other.run(['lessons', 'import', folder]);
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/bad\.md.*too broad/)]);
  expect(await homes(other)).toEqual([]);
  await other.run(['approve', '--all', '--yes']);
  expect((await other.json(['lessons', 'list'])).map(({ name, home }) => `${home} ${name}`)).toEqual([
    'project drafted',
    'project mine',
    'global everywhere',
  ]);
  expect((await other.run(['lessons', 'import', folder])).stdout).toContain('Nothing new');
});

test('an export overwrites nothing', async () => {
  const box = sandbox();
  await saveLesson(box);
  box.write(`out/project/${NAME}.md`, 'Mine');
  expect((await box.run(['lessons', 'export', 'out'])).stderr).toContain('Nothing was written');
  expect(box.read(`out/project/${NAME}.md`)).toBe('Mine');
});

test.for(['team', 'global'])('approve --%s saves a draft there, and nowhere else', async (home) => {
  const box = sandbox();
  const [{ id }] = await box.json(['lessons', 'import', box.write('../draft.md', lessonText())]);
  const { stdout } = await box.run(['approve', id, `--${home}`, '--yes']);
  expect(stdout).toContain(`NEW ${home === 'team' ? '' : '~/'}${SHARED}`);
  expect(await homes(box)).toEqual([[home, true]]);
  expect((await box.json(['pending'])).proposals).toEqual([]);
});

test('approve --team moves a personal lesson with the change that was proposed for it', async () => {
  const box = sandbox();
  await saveLesson(box);
  const better = lessonText({ fix: 'Run `npm test`.' });
  await box.run(['lessons', 'import', box.write('../draft.md', better)]);
  await box.run(['approve', '--all', '--team', '--yes']);
  expect(box.read(SHARED)).toBe(better);
  expect(await homes(box)).toEqual([['team', true]]);
});

test('lint finds two team lessons of one name in a home that trusts neither', async () => {
  const box = sandbox();
  box.write('.unloop/lessons/a.md', lessonText());
  box.write('.unloop/lessons/b.md', lessonText({ fix: 'Run `npm test`.' }));
  for (const paths of [[], ['.unloop/lessons']]) {
    const { exitCode, stdout } = await box.run(['lessons', 'lint', ...paths]);
    expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/b\.md:1: the name .* is already taken by .*a\.md/)]);
  }
});
