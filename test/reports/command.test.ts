import { join } from 'node:path';
import { expect, test } from 'vitest';
import { showReport } from '../../cli/scan-screen.ts';
import { openWorkspace } from '../../config/workspace.ts';
import { scan } from '../../reports/scan/run.ts';
import { terminalReport } from '../../reports/terminal.ts';
import { failed } from '../../scripts/sample/session.ts';
import { missingGitIdentity } from '../../scripts/sample/stories.ts';
import { writeSample } from '../../scripts/sample/write.ts';
import { filesUnder, sandbox } from '../support/sandbox.ts';
import { START, saveSession } from '../support/transcripts.ts';

test("with no arguments it finds both agents' transcripts, and writes nothing", async () => {
  const box = sandbox();
  saveSession(box, missingGitIdentity());
  saveSession(box, missingGitIdentity(), { format: 'Codex direct' });
  box.write(join(box.userHome, '.claude/projects/notes.jsonl'), '{"note":1}\n');
  const before = filesUnder(box.root);
  const { stdout, stderr, exitCode } = await box.run(['scan']);
  expect({ stderr, exitCode }).toEqual({ stderr: '', exitCode: 0 });
  expect(stdout).toContain('Read 6 calls in 2 sessions of Claude Code and Codex');
  expect(stdout).toMatch(/2 sessions .* in project\n +\d+ failed, \d+ s {2}First run `git config user\.email/);
  expect(stdout).toContain('Skipped 1 file that is no transcript.');
  expect(filesUnder(box.root)).toEqual(before);
});

test('--json is one object, with or without recoveries', async () => {
  const box = sandbox();
  expect(await box.json(['scan'])).toMatchObject({ recoveries: [], calls: 0 });
  const ids = [saveSession(box, missingGitIdentity()).id, saveSession(box, missingGitIdentity()).id];
  const { recoveries, recurring } = await box.json(['scan']);
  const expected = ids.map((id) => ({
    session: id,
    failure: `toolu_${id}_0`,
    fix: [`toolu_${id}_1`],
    proof: `toolu_${id}_2`,
  }));
  expect(new Set(recoveries)).toEqual(new Set(expected));
  expect(recurring).toMatchObject([{ sessions: 2, projects: [box.project] }]);
});

test('with no transcripts it says where it looked', async () => {
  const box = sandbox();
  const { stdout, exitCode } = await box.run(['scan'], { env: { CODEX_HOME: join(box.root, 'codex') } });
  expect(exitCode).toBe(0);
  expect(stdout).toContain(join(box.userHome, '.claude', 'projects'));
  expect(stdout).toContain(join(box.root, 'codex', 'sessions'));
});

test.each([
  [['missing.jsonl'], 1, 'missing.jsonl: no such file or folder'],
  [['notes.md'], 1, 'notes.md is not a transcript'],
  [['--since', 'lately'], 2, '--since lately: expected an age'],
  [['--html', 'missing/scan.html'], 1, 'there is no folder'],
  [['--html', '.'], 1, 'expected the name of a file'],
])('scan %j says what is wrong', async (args, exitCode, message) => {
  const box = sandbox();
  box.write('notes.md', '# Notes\n');
  expect(await box.run(['scan', ...args])).toMatchObject({
    exitCode,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('a bad path among good ones is told, and the rest are still read', async () => {
  const box = sandbox();
  const { file } = saveSession(box, missingGitIdentity());
  expect(await box.run(['scan', box.write('empty.jsonl', ''), file])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('Read 3 calls'),
    stderr: expect.stringContaining('empty.jsonl is not a transcript: it is empty'),
  });
});

test('a filter that leaves nothing is named as the cause', async () => {
  const box = sandbox();
  saveSession(box, missingGitIdentity());
  expect((await box.run(['scan', '--project', 'other'])).stdout).toBe('No tool call matches --since or --project.');
});

test('--html replaces an earlier report, and any other file only when told to', async () => {
  const box = sandbox();
  const { file } = saveSession(box, missingGitIdentity());
  const transcript = box.read(file);
  expect((await box.run(['scan', '--html', file])).exitCode).toBe(1);
  expect(box.read(file)).toBe(transcript);
  box.write('page.html', 'mine');
  expect((await box.run(['scan', '--html', 'page.html', '--yes'])).exitCode).toBe(0);
  expect((await box.run(['scan', '--html', 'page.html'])).exitCode).toBe(0);
  expect(box.read('page.html')).toContain('3 calls in 1 session');
});

test('transcript text can neither drive the terminal nor show a secret', async () => {
  const box = sandbox();
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const command = `\u001b]0;title\u0007deploy\u202e ${'x'.repeat(20)} ${token.slice(0, 9)}\u200b${token.slice(9)}`;
  const failure = failed(command, '\u001b[2Jbash: deploy: command not found', 127);
  for (const _ of [1, 2]) saveSession(box, [failure, failure], { cwd: '/work/\u001b[31m\u009b2J\u{e0041}red' });
  for (const args of [['scan'], ['scan', '--json']]) {
    const { stdout } = await box.run(args);
    expect(stdout).toContain('deploy');
    expect(stdout).not.toMatch(/[^\P{C}\n]|a1B2/u);
  }
});

test('the report of five weeks fits one screen of 80 columns', async () => {
  const box = sandbox();
  writeSample(box.userHome, START);
  const lines = terminalReport(await scan(await openWorkspace(box.host, box.project)), {
    columns: 80,
    hasColour: false,
  });
  expect(lines.length).toBeLessThanOrEqual(22);
  expect(lines.slice(1).filter((line) => line.length > 80)).toEqual([]);
});

test.each([
  [true, {}, true],
  [true, { NO_COLOR: '1' }, false],
  [true, { TERM: 'dumb' }, false],
  [false, {}, false],
])('on a terminal: %s, with %j, colour: %s', async (isTTY, env, hasColour) => {
  const box = sandbox();
  saveSession(box, missingGitIdentity());
  let written = '';
  const stream = { isTTY, write: (text) => (written += text) };
  showReport(await scan(await openWorkspace(box.host, box.project)), { ...box.host, env }, stream);
  expect(written.includes('\u001b[')).toBe(hasColour);
});
