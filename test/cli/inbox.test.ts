import { existsSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { inboxCounts } from '../../gate/overview.ts';
import { propose } from '../../gate/propose.ts';
import { listLessons } from '../../lessons/file/library.ts';
import { recordUse } from '../../lessons/recall/usage.ts';
import { create, gateBox, lessonText, listOf } from '../support/gate.ts';
import { bin } from '../support/sandbox.ts';

const draft = ({ workspace, lessonFile }, name, { fix = 'Run `bin/test` instead.', value = 1 } = {}) => {
  const changes = [create(lessonFile(name), lessonText(name, fix), 'lesson')];
  return propose(workspace, listOf(changes, { key: name, isTopical: true, isProofSeen: true, value })).id;
};

function editor(box, from, to) {
  const script = `const fs = require('fs'), file = process.argv[2];
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(${JSON.stringify(from)}, ${JSON.stringify(to)}));`;
  return { EDITOR: `"${process.execPath}" "${box.write('../editor.cjs', script)}"` };
}

/** util-linux's `script` lends the command a terminal. One key is pressed at each list of choices. */
async function press(box, keys, env = {}) {
  const child = execa('script', ['-qec', 'stty cols 100 rows 50; "$NODE" "$BIN" pending', '/dev/null'], {
    cwd: box.project,
    env: { ...box.env, ...env, NODE: process.execPath, BIN: bin },
    extendEnv: false,
  });
  let screen = '';
  let pressed = 0;
  child.stdout.on('data', (chunk) => {
    screen += chunk;
    if (stripVTControlCharacters(screen).split(' q  Quit').length - 1 > pressed) child.stdin.write(keys[pressed++]);
  });
  await child;
  return stripVTControlCharacters(screen);
}

describe.runIf(process.platform === 'linux')('at a terminal', () => {
  test('one key answers each card', async () => {
    const box = await gateBox();
    for (const [value, name] of ['shared', 'skipped', 'rejected', 'approved'].entries()) draft(box, name, { value });
    box.write('.unloop/lessons/theirs.md', lessonText('theirs'));
    box.write(box.lessonFile('shaky'), lessonText('shaky'));
    for (let time = 0; time < 2; time++) recordUse(box.workspace, listLessons(box.workspace).lessons[0], 'failed');
    await press(box, 'ar\rtkt');
    const lessons = listLessons(box.workspace).lessons.map(({ home, name }) => `${home} ${name}`);
    expect(lessons).toEqual(['project approved', 'project shaky', 'team shared', 'team theirs']);
    expect(inboxCounts(box.workspace)).toEqual({ proposals: 1, doubtful: 0, untrusted: 0 });
  });

  test('a card has when, what to do, the evidence and the warning, and the diff comes on request', async () => {
    const box = await gateBox();
    draft(box, 'risky', { fix: 'Run `sudo rm -rf /opt/cache`.' });
    const [card, diff] = (await press(box, 'dq')).split(' q  Quit');
    expect(card).toMatch(/When +A call fails with "pytest: c.*Do +Run `sudo.*Evidence +That command.*Warning +Read/s);
    expect([card.includes('+## Fix'), diff.includes('+## Fix')]).toEqual([false, true]);
  });

  test('an edit outlasts a skip and a later draft', async () => {
    const box = await gateBox();
    const id = draft(box, 'tests');
    expect(await press(box, 'es', editor(box, 'bin/test', 'bin/check'))).toMatch(/bin\/check.*edited by you/s);
    draft(box, 'tests', { fix: 'Run `tox`.' });
    expect((await box.json(['pending'])).proposals).toMatchObject([
      { id, proofSeen: false, changes: [{ diff: expect.stringContaining('bin/check') }] },
    ]);
  });

  test('a team lesson with a lint finding is not offered for trust', async () => {
    const box = await gateBox();
    box.write('.unloop/lessons/theirs.md', lessonText('theirs', 'Run `make\u200d`.'));
    const screen = await press(box, 'q');
    expect(screen).toMatch(/cannot be trusted.*line 9: holds the invisible character U\+200D/s);
    expect(screen).not.toContain('Trust this');
  });
});

test('approve --edit saves the edited lesson, under its new name and in the chosen home', async () => {
  const box = await gateBox();
  const env = editor(box, 'name: tests', 'name: run-tests');
  await box.run(['approve', draft(box, 'tests'), '--edit', '--team', '--yes'], { env, reject: true });
  expect(box.read('.unloop/lessons/run-tests.md')).toContain('name: run-tests');
  expect(inboxCounts(box.workspace).proposals).toBe(0);
});

test('an edit that breaks the lesson is kept aside, and the draft still waits', async () => {
  const box = await gateBox();
  const env = editor(box, '## Fix', '## Fax');
  const { exitCode, stderr } = await box.run(['approve', draft(box, 'tests'), '--edit', '--yes'], {
    env: { ...env, TMPDIR: box.root },
  });
  expect([exitCode, existsSync(box.lessonFile('tests')), inboxCounts(box.workspace).proposals]).toEqual([1, false, 1]);
  expect(stderr).toContain('Your text is kept in');
});
