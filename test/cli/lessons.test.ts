import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lessonText, saveLesson } from '../support/lessons.ts';
import { sandbox } from '../support/sandbox.ts';

test('add needs a yes, saves to the chosen home, and can be undone', async () => {
  const { write, run, json, home } = sandbox();
  const file = write('lesson.md', Buffer.from(`\uFEFF${lessonText().replaceAll('\n', '\r\n')}`, 'utf16le'));
  expect((await run(['lessons', 'add', file])).exitCode).toBe(1);
  expect(existsSync(home)).toBe(false);
  for (const flags of [[], ['--team'], ['--global']]) await run(['lessons', 'add', file, '--yes', ...flags]);
  expect(await json(['lessons', 'list'])).toMatchObject(
    ['project', 'team', 'global'].map((home) => ({ home, trusted: true })),
  );
  await run(['undo', '--yes']);
  expect(await json(['lessons', 'list', '--global'])).toEqual([]);
});

test('a secret is refused with its line and never printed, on add, lint and trust', async () => {
  const box = sandbox();
  const file = await saveLesson(box, { fix: 'DB_PASS=swordfish make' }, 'team');
  for (const args of [['add', file, '--yes'], ['lint'], ['lint', file], ['trust', '--yes']]) {
    const { exitCode, all } = await box.run(['lessons', ...args], { all: true });
    expect(exitCode).toBe(1);
    expect(all).toMatch(/(?:line |:)10: holds a secret/);
    expect(all).not.toContain('swordfish');
  }
});

test('a plain Markdown lesson is imported from stdin with all its sections', async () => {
  const { run, json } = sandbox();
  const sections = {
    Trigger: '`make docs` fails with `sphinx-build: not found`',
    'Verified Facts': 'Sphinx is in the venv.',
    'Failed Attempts To Avoid': 'pip install',
    'Preferred Procedure': 'Run `uv run make docs`.',
    'Validation Evidence': 'It exited 0.',
    'Drift Risk': 'Low.',
    'Last Verified': '2026-06-01',
    Scope: 'Linux.',
  };
  const input = `# Docs need uv\n${Object.entries(sections)
    .map(([title, text]) => `## ${title}\n${text}\n`)
    .join('\n')}`;
  await run(['lessons', 'add', '-', '--yes'], { input });
  expect(await json(['lessons', 'show', 'docs-need-uv'])).toMatchObject({
    when: { commands: ['*make docs*'], errors: ['sphinx-build: not found'] },
    facts: 'Sphinx is in the venv.',
    avoid: 'pip install',
    fix: 'Run `uv run make docs`.',
    evidence: 'It exited 0.',
    drift: 'Low.',
    verified: '2026-06-01',
    scope: 'Linux.',
  });
});

test('list names a bad file and goes on; search ranks, and leaves out the untrusted', async () => {
  const box = sandbox();
  await saveLesson(box);
  await saveLesson(box, { name: 'ports', when: '{ errors: [address in use] }', fix: 'Stop the servers.' });
  await saveLesson(box, { name: 'servers' }, 'team');
  await saveLesson(box, { name: 'broken', fix: '' });
  const { stdout, stderr } = await box.run(['lessons', 'list']);
  expect(stderr).toMatch(/broken\.md: line 9: the section "Fix" is empty/);
  expect(stdout).toMatch(/ports \(project.*servers \(team, untrusted/s);
  const found = await box.json(['lessons', 'search', 'server', 'jest']);
  expect(found.map(({ name }) => name)).toEqual(['ports', 'jest-needs-babel-env']);
  expect((await box.run(['lessons', 'show', 'port'])).stderr).toContain('Did you mean ports');
});

test("edit saves the editor's text, or keeps it aside when it does not pass", async () => {
  const box = sandbox();
  const file = await saveLesson(box);
  const script = box.write(
    'editor.cjs',
    `const fs = require('fs'), [to, file] = process.argv.slice(2);
     fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/BABEL_ENV=\\w+/, to));`,
  );
  const editTo = (text) =>
    box.run(['lessons', 'edit', 'jest-needs-babel-env', '--yes'], {
      env: { EDITOR: `"${process.execPath}" "${script}" ${text}`, TMPDIR: box.root, TEMP: box.root },
    });
  await editTo('BABEL_ENV=ci');
  const { stderr } = await editTo('DB_PASS=swordfish');
  expect(box.read(file)).toContain('BABEL_ENV=ci npx');
  expect(box.read(/kept in (.*)/.exec(stderr)[1])).toContain('swordfish');
});
