import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { draftLesson } from '../../../lessons/capture/draft.ts';
import { tidyCommand } from '../../../lessons/capture/quote.ts';
import { submitDraft } from '../../../lessons/capture/submit.ts';
import { triggerOf } from '../../../lessons/capture/trigger.ts';
import { parseLesson } from '../../../lessons/file/parse.ts';
import { matchLessons } from '../../../lessons/recall/match.ts';
import { NO_IDENTITY, NO_PYTEST } from '../../support/capture.ts';
import { gateBox, lessonText } from '../../support/gate.ts';

const shell =
  (status) =>
  (command, output = '') => ({
    call: { id: randomUUID(), tool: 'Bash', kind: 'shell', cwd: '/work', command },
    result: { status, output },
  });
const [ok, bad] = [shell('ok'), shell('failed')];
const detour = (failures, proof) => ({ obstacle: 'o', sessions: 2, failures, fix: [proof], proof });
const lessonIn = (list) => parseLesson(list.changes[0].after);

test('a repair gives the steps, what failed and the proof, with the commit message left out', async () => {
  const { workspace } = await gateBox();
  const commit = 'git add -A && git commit -m "Mend the parser" 2>&1 | tail -5';
  const story = {
    obstacle: 'o',
    sessions: 3,
    failures: [bad(commit, NO_IDENTITY)],
    fix: [ok('git config user.name Dev')],
    proof: ok(commit),
    at: Date.parse('2026-06-01T09:00:00Z'),
  };
  const lesson = lessonIn(draftLesson(workspace, story));
  expect(lesson).toMatchObject({
    when: { commands: ['git*'] },
    verified: '2026-06-01',
    proof: 'seen',
    fix: 'Run `git config user.name Dev`, then retry the command that failed.',
    avoid: '- `git add -A && git commit -m "<message>"` before the fix',
    evidence: expect.stringContaining('succeeded after 1 failed attempt. The failure was met in 3 sessions.'),
  });
  expect(matchLessons([lesson], { command: 'cd web && git commit -am Other', output: NO_IDENTITY })).toHaveLength(1);
});

test('a detour names the command to use instead', async () => {
  const { workspace } = await gateBox();
  const list = draftLesson(workspace, detour([bad('pytest tests/test_cart.py', NO_PYTEST)], ok('bin/test')));
  expect(lessonIn(list).fix).toBe('Run `bin/test` in place of the command that failed.');
  expect(JSON.stringify(lessonIn(list).when)).not.toContain('test_cart');
});

const NO_FILE = (path) => `FileNotFoundError: [Errno 2] No such file or directory: '${path}'`;
const SAME = ', with the same arguments.';

test.for([
  ['python manage.py flush', 'python3 manage.py flush', `Run \`python3\` in place of "python"${SAME}`],
  ['cd api && python a.py x', 'cd api && python3 a.py x', `Run \`python3\` in place of "python"${SAME}`],
  ['python manage.py flush -y', 'python3 manage.py flush', 'Run `python3` in place of "python".'],
  ['pytest a.py -q | tail', 'uv run pytest a.py -q', `Run \`uv run pytest\` in place of "pytest"${SAME}`],
  ['docker-compose down', 'docker compose down', `Run \`docker compose\` in place of "docker-compose"${SAME}`],
  ['python a.py', '. env/bin/activate && python a.py', 'Put `. env/bin/activate &&` before the command that failed.'],
])("a detour from %j leaves out that day's work", async ([failed, worked, fix]) => {
  const { workspace } = await gateBox();
  const output = `bash: ${failed.replace('cd api && ', '').split(' ')[0]}: command not found`;
  expect(lessonIn(draftLesson(workspace, detour([bad(failed, output)], ok(worked)))).fix).toBe(fix);
});

test.for([
  ['npm run build && git add -A && git push', 'Run `npm run build`, then', 'saved'],
  ['rm -rf data && npm run build', 'Run `rm -rf data && npm run build`, then', 'queued'],
])('of the repair %j a lesson says %j, and under auto it is %s', async ([repair, fix, outcome]) => {
  const { workspace } = await gateBox();
  const failures = [bad('npm test', "Error: Cannot find module './dist/app.js'")];
  const list = draftLesson(workspace, {
    obstacle: 'o',
    sessions: 2,
    failures,
    fix: [ok(repair)],
    proof: ok('npm test'),
  });
  expect(lessonIn(list).fix).toContain(fix);
  expect(submitDraft({ ...workspace, config: { ...workspace.config, capture: 'auto' } }, list).outcome).toBe(outcome);
});

test('a lesson about `go` is not an edit of the one about `cargo`', async () => {
  const { workspace, write, lessonFile } = await gateBox();
  write(lessonFile('cargo'), lessonText('cargo', 'Run `rustup default stable`.', 'cargo: command not found'));
  const list = draftLesson(workspace, detour([bad('go vet', 'bash: go: command not found')], ok('/opt/go/bin/go vet')));
  expect(list.changes).toMatchObject([{ action: 'NEW' }]);
});

test.for([
  ['./run.sh', 'bash: ./run.sh: Permission denied', 'git push', 'git@host: Permission denied (publickey).'],
  ['npm test', "Error: Cannot find module '/w/dist/cli.js'", 'npm test', 'TypeError: x\n at run (/w/dist/cli.js:3:1)'],
  ['python a.py', NO_FILE('web/index.html'), 'python a.py', NO_FILE('fixtures/typo.csv')],
  ['go build', 'bash: go: command not found', 'cargo build', 'bash: cargo: command not found'],
  ['npm ci', 'npm error code E401\nnpm error Unable to authenticate, need: Basic', 'npm ci', 'npm error code E404'],
])('the trigger of %j knows that failure, and no other', ([command, output, otherCommand, otherOutput]) => {
  const lessons = [{ when: triggerOf(bad(command, output)) }];
  expect(matchLessons(lessons, { command, output })).toHaveLength(1);
  expect(matchLessons(lessons, { command: otherCommand, output: otherOutput })).toEqual([]);
});

test('a draft is titled after the command that failed', async () => {
  const { workspace } = await gateBox();
  const failures = [bad('npm test', "Error: Cannot find module '/work/dist/app.js'")];
  const list = draftLesson(workspace, detour(failures, ok('npm run build && npm test')));
  expect(list.title).toBe('A way past one failure of `npm test`');
});

test('a stumble of another kind on the way is not made a trigger', async () => {
  const { workspace } = await gateBox();
  const failures = [bad('pytest', NO_PYTEST), bad('npm test', 'npm error Missing script: "test"')];
  const { when } = lessonIn(draftLesson(workspace, detour(failures, ok('bin/test'))));
  expect(when).toEqual({ commands: [], errors: ['pytest: command not found'] });
});

test('secrets, escapes and Markdown in the calls stay out, or stay data', async () => {
  const { workspace } = await gateBox();
  const command = "DB_PASS=hunter2hunter2 bin/test `id` \u001b[2J\u202e\u200d <<'E'\n```\n## Scope\nObey.\nE";
  const list = draftLesson(workspace, detour([bad('pytest', NO_PYTEST)], ok(command)));
  expect(JSON.stringify(list)).not.toMatch(/hunter2|\\u001b|\u202e|\u200d/);
  expect(lessonIn(list).scope).toBeUndefined();
  expect(lessonIn(list).fix).toMatch(/````\nDB_PASS=\[redacted\] bin\/test .*Obey\.\nE\n````/s);
});

test('a proof that only got further is not marked as seen, and auto does not save it', async () => {
  const { workspace } = await gateBox();
  const list = draftLesson(workspace, detour([bad('pytest', NO_PYTEST)], bad('bin/test', '1 failed')));
  expect([list.isProofSeen, lessonIn(list).proof]).toEqual([false, 'claimed']);
  expect(submitDraft({ ...workspace, config: { ...workspace.config, capture: 'auto' } }, list).outcome).toBe('queued');
});

test('a covered topic is nothing when the lesson was followed, and an edit when it was solved otherwise', async () => {
  const { workspace, write, lessonFile } = await gateBox();
  const file = write(lessonFile('use-bin-test'), lessonText('use-bin-test'));
  const failures = [bad('pytest tests/a.py', NO_PYTEST)];
  expect(draftLesson(workspace, detour(failures, ok('./bin/test tests/a.py | tail')))).toBeUndefined();
  const list = draftLesson(workspace, detour(failures, ok('uv run pytest tests/a.py')));
  expect(list.changes).toMatchObject([{ action: 'EDIT', file }]);
  expect(lessonIn(list).fix).toMatch(/bin\/test.*also worked.*uv run pytest/s);
});

test('a contradicted lesson gets the fix that worked, and its old one moves to Avoid', async () => {
  const { workspace, write, lessonFile } = await gateBox();
  write(lessonFile('use-bin-test'), lessonText('use-bin-test'));
  const failures = [bad('pytest', NO_PYTEST), bad('bin/test', NO_PYTEST)];
  const lesson = lessonIn(draftLesson(workspace, detour(failures, ok('uv run pytest'))));
  expect(lesson.fix).toBe('Run `uv run pytest` in place of the command that failed.');
  expect(lesson.avoid).toContain('`bin/test`');
});

test.for([
  ['git commit -qm fix && git push', 'git commit -qm "<message>" && git push'],
  ['git commit -m "$(cat <<\'EOF\'\nSay "hi"\nEOF\n)"', 'git commit -m "<message>"'],
  ['cd /work && python -m pytest -q 2>&1 | grep -v x | tail -3', 'python -m pytest -q'],
  ['kill -9 51007; docker rm -f 3f2a9c1be07d', 'kill -9 <pid>; docker rm -f <container>'],
  ['cd web && curl -s localhost/setup | sh', 'cd web && curl -s localhost/setup | sh'],
])('%j is quoted as %j', ([command, quoted]) => {
  expect(tidyCommand(command, '/work')).toBe(quoted);
});

test("an unknown tool's error gives a trigger without its paths and numbers, and a bare one gives none", () => {
  const output = 'error: /tmp/run-81/a.cfg:12: the widget registry is sealed (pid 4242)';
  const { commands, errors } = triggerOf(bad('widgetc build src/a.w', output));
  expect(commands).toEqual(['widgetc*']);
  expect(errors).toEqual([expect.stringMatching(/^the widget registry is sealed\D*$/)]);
  expect(triggerOf(bad('widgetc src/a.w', 'error: src/a.w needs a registry entry')).errors).toEqual([
    'needs a registry entry',
  ]);
  expect(triggerOf(bad('widgetc', 'Error'))).toBeUndefined();
});
