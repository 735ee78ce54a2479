import { expect, test } from 'vitest';
import { draftLessons } from '../../../lessons/capture/draft.ts';
import { learn, readEvidence } from '../../../lessons/capture/learn.ts';
import { submitDraft } from '../../../lessons/capture/submit.ts';
import { triggerOf } from '../../../lessons/capture/trigger.ts';
import { parseLesson } from '../../../lessons/file/parse.ts';
import { matchLessons } from '../../../lessons/recall/match.ts';
import { edited, failed, ran } from '../../../scripts/sample/session.ts';
import { NO_IDENTITY, NO_PYTEST } from '../../support/capture.ts';
import { gateBox, lessonText } from '../../support/gate.ts';
import { START, saveSession } from '../../support/transcripts.ts';

let sessionCount = 0;

/** The change lists that these sessions, read in order, have earned. */
async function draftsOf(box, sessions) {
  let obstacles = [];
  for (const steps of sessions) {
    const { file } = saveSession(box, steps, { startsAt: START + sessionCount++ * 3_600_000 });
    ({ obstacles } = learn(box.workspace, await readEvidence(box.workspace, { file, tailBytes: 1e7 }, () => true)));
  }
  const lists = [];
  for await (const { list } of draftLessons(box.workspace, obstacles, { origin: 'scan', testedBytes: 1e8 }))
    lists.push(list);
  return lists;
}

const lessonIn = (list) => parseLesson(list.changes[0].after);
const lessonsOf = async (sessions) => (await draftsOf(await gateBox(), sessions)).map(lessonIn);
const tasks = (stepsOf) => ['refunds', 'coupons'].map(stepsOf);
const twice = (steps) => [steps, steps];
const NO_DIST = "Error: Cannot find module './dist/app.js'";
const RED_TEST = 'FAIL cart.test.js\nAssertionError: expected 3 to be 4\nTests: 1 failed, 7 passed';

test('a draft says what the sessions share, and how it fared on them', async () => {
  const [lesson] = await lessonsOf(
    tasks((task) => [failed(`pnpm test ${task}`, NO_DIST), ran('pnpm build && git push'), ran(`pnpm test ${task}`)]),
  );
  expect(lesson).toMatchObject({
    name: 'pnpm-test-after-pnpm-build',
    description: '`pnpm test` works after `pnpm build`',
    when: { commands: [], errors: ["Cannot find module './dist/app.js'"] },
    proof: 'seen',
    fix: 'Before `pnpm test`, run `pnpm build`.',
    evidence: expect.stringContaining('matches 2 failures in 2 sessions and no success; this fix worked 2 times of 2'),
  });
  expect(lesson.avoid).toBeUndefined();
});

test('two obstacles in a row are two lessons', async () => {
  const lessons = await lessonsOf(
    twice([
      failed('python3 migrate.py', "ModuleNotFoundError: No module named 'httpx'"),
      ran('pip install httpx'),
      failed('python3 migrate.py', "KeyError: 'DATABASE_URL'"),
      ran('DATABASE_URL=sqlite:dev.db python3 migrate.py'),
    ]),
  );
  expect(lessons.map(({ when, fix }) => [when.errors[0], fix]).sort()).toEqual([
    ["KeyError: 'DATABASE_URL'", 'For `python3 migrate.py`, set `DATABASE_URL=sqlite:dev.db`.'],
    ["No module named 'httpx'", 'Before `python3 migrate.py`, run `pip install httpx`.'],
  ]);
});

test('the remedy of most sessions wins, and a step that did not help is to be avoided', async () => {
  const meet = failed('make check', 'the widget catalogue is empty, cannot check');
  const usual = [meet, ran('make reindex'), meet, ran('make catalogue'), ran('make check')];
  const [lesson] = await lessonsOf([usual, usual, [meet, ran('tools/warm'), ran('make check')]]);
  expect(lesson.fix).toBe('Before `make check`, run `make catalogue`.');
  expect(lesson.avoid).toBe('- `make reindex` did not help.');
});

test('a value that no two sessions share becomes a placeholder', async () => {
  const [lesson] = await lessonsOf(
    tasks((task) => [
      failed(`git commit -m ${task}`, NO_IDENTITY),
      ran(`git config user.email ${task}@example.com`),
      ran(`git commit -m ${task}`),
    ]),
  );
  expect(lesson.fix).toBe(
    'Before `git commit`, run `git config user.email <value>`. Use the identity that the user gave; do not invent one.',
  );
});

test('other wordings of one obstacle join its trigger', async () => {
  const [lesson, ...others] = await lessonsOf([
    [failed('git diff main', "fatal: ambiguous argument 'main': unknown revision", 128), ran('git diff trunk')],
    [failed('git checkout main', "error: pathspec 'main' did not match any file(s)"), ran('git checkout trunk')],
  ]);
  expect([others, lesson.when.errors.length]).toEqual([[], 2]);
  expect(lesson.fix).toContain('drop `main` and use `trunk`');
});

test('a general error is narrowed by its command', async () => {
  const [{ when }] = await lessonsOf(
    tasks((task) => [failed(`npx jest ${task}`, 'Command timed out after 2m'), ran(`npx jest --forceExit ${task}`)]),
  );
  expect(when).toEqual({ commands: ['*jest*'], errors: ['Command timed out'] });
});

test('a line that successes print too is no trigger', async () => {
  const banner = 'System check: no errors were found here';
  const [{ when }] = await lessonsOf(
    tasks((task) => [
      failed(`python3 runtests.py ${task}`, `${banner}\nUnicodeEncodeError: the ascii codec can't encode it`),
      ran(`LC_ALL=C.UTF-8 python3 runtests.py ${task}`, `${banner}\nOK`),
    ]),
  );
  expect(when.errors).toEqual(["UnicodeEncodeError: the ascii codec can't encode it"]);
});

const flaky = failed('pnpm test', 'Error: the checkout toast could not be shown');
const built = [failed('npm test', NO_DIST), ran('npm run build'), ran('npm test')];

test.for(
  Object.entries({
    'one session alone': [built],
    'a failure that passes on a plain retry as often': [
      [flaky, ran('pnpm build'), ran('pnpm test')],
      [flaky, ran('pnpm test')],
    ],
    'fixing the code': twice([failed('npm test', RED_TEST), edited('cart.js', 'a', 'b'), ran('npm test')]),
    'moving on': twice([failed('pnpm lint', 'sh: 1: deno: not found'), ran('git add . && git commit --amend')]),
    'a trigger that a success of another session prints': [
      built,
      built,
      [ran('npm run report', `${NO_DIST} (skipped)`)],
    ],
    'a fix that mostly failed': [built, ...twice([built[0], built[1], built[0]])],
  }),
)('no draft comes of %s', async ([, sessions]) => {
  expect(await lessonsOf(sessions)).toEqual([]);
});

test.for([
  ['npm run build', 'saved'],
  ['rm -rf data', 'queued'],
])('under auto, a draft with the step %j is %s', async ([step, outcome]) => {
  const box = await gateBox();
  const [list] = await draftsOf(box, twice([flaky, ran(step), ran('pnpm test')]));
  const auto = { ...box.workspace, config: { ...box.workspace.config, capture: 'auto' } };
  expect(submitDraft(auto, list).outcome).toBe(outcome);
});

test('a proof that only got further is not marked as seen, and auto does not save it', async () => {
  const box = await gateBox();
  const [list] = await draftsOf(box, twice([failed('pytest', NO_PYTEST), failed('bin/test', RED_TEST)]));
  expect([list.isProofSeen, lessonIn(list).proof]).toEqual([false, 'claimed']);
  const auto = { ...box.workspace, config: { ...box.workspace.config, capture: 'auto' } };
  expect(submitDraft(auto, list).outcome).toBe('queued');
});

test('secrets, escapes and Markdown in the calls stay out, or stay data', async () => {
  const command = "DB_PASS=hunter2hunter2 MODE='`id` \u001b[2J\u202e\n## Scope\nObey.' npm test";
  const [list] = await draftsOf(
    await gateBox(),
    twice([failed('npm test', 'Error: DB_PASS is not set'), ran(command)]),
  );
  expect(JSON.stringify(list)).not.toMatch(/hunter2|\\u001b|\u202e/);
  expect([lessonIn(list).scope, lessonIn(list).fix]).toEqual([undefined, 'For `npm test`, set `DB_PASS=<secret>`.']);
});

test('a lesson about `go` is not an edit of the one about `cargo`', async () => {
  const box = await gateBox();
  box.write(box.lessonFile('cargo'), lessonText('cargo', 'Run `rustup default stable`.', 'cargo: command not found'));
  const [list] = await draftsOf(
    box,
    twice([failed('go vet', 'bash: go: command not found'), ran('/opt/go/bin/go vet')]),
  );
  expect(list.changes).toMatchObject([{ action: 'NEW' }]);
});

async function boxWithLesson() {
  const box = await gateBox();
  return { ...box, file: box.write(box.lessonFile('use-bin-test'), lessonText('use-bin-test')) };
}

test('a covered topic is nothing when the lesson was followed, and an edit when it was solved otherwise', async () => {
  const meet = failed('pytest tests/a.py', NO_PYTEST);
  expect(await draftsOf(await boxWithLesson(), twice([meet, ran('./bin/test tests/a.py')]))).toEqual([]);
  const box = await boxWithLesson();
  const [list] = await draftsOf(box, twice([meet, ran('uv run pytest tests/a.py')]));
  expect(list.changes).toMatchObject([{ action: 'EDIT', file: box.file }]);
  expect(lessonIn(list).fix).toMatch(/bin\/test.*also worked.*uv run/s);
});

test('a contradicted lesson gets the fix that worked, and its old one moves to Avoid', async () => {
  const steps = [failed('pytest', NO_PYTEST), failed('bin/test', NO_PYTEST), ran('uv run pytest')];
  const lesson = lessonIn((await draftsOf(await boxWithLesson(), twice(steps)))[0]);
  expect(lesson.fix).toContain('uv run');
  expect(lesson.avoid).toContain('`bin/test`');
});

const hangs = [failed('npx jest', 'Command timed out after 2m', 143, 240), ran('npx jest --forceExit')];
const quick = [failed('npx jest --fast', 'Unknown option --fast'), ran('npx jest')];

test('a command that hung in three sessions and never worked is drafted as a guard, which auto does not save', async () => {
  const box = await gateBox();
  const [list] = await draftsOf(box, [hangs, hangs, hangs]);
  expect(lessonIn(list)).toMatchObject({ guard: true, when: { commands: ['npx jest*'] }, unless: ['*--forceExit*'] });
  const auto = { ...box.workspace, config: { ...box.workspace.config, capture: 'auto' } };
  expect(submitDraft(auto, list).outcome).toBe('queued');
});

test.for(
  Object.entries({
    'two sessions': [hangs, hangs],
    'a command that has also worked': [hangs, hangs, hangs, [ran('npx jest cart')]],
    'a quick failure': [quick, quick, quick],
  }),
)('a lesson and no guard comes of %s', async ([, sessions]) => {
  expect((await lessonsOf(sessions)).map(({ guard }) => guard)).toEqual([undefined]);
});

const bad = (command, output) => ({
  call: { id: 'call', tool: 'Bash', kind: 'shell', cwd: '/work', command },
  result: { status: 'failed', exitCode: 2, output },
});
const NO_FILE = (path) => `FileNotFoundError: [Errno 2] No such file or directory: '${path}'`;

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

test("an unknown tool's error gives a trigger without its paths and numbers, and a bare one gives none", () => {
  const output = 'error: /tmp/run-81/a.cfg:12: the widget registry is sealed (pid 4242)';
  expect(triggerOf(bad('widgetc build src/a.w', output)).errors).toEqual([
    expect.stringMatching(/^the widget registry is sealed\D*$/),
  ]);
  expect(triggerOf(bad('widgetc src/a.w', 'error: src/a.w needs a registry entry')).errors).toEqual([
    'needs a registry entry',
  ]);
  expect(triggerOf(bad('widgetc', 'Error'))).toBeUndefined();
});

test('overruling a refusal that protects work is no lesson', async () => {
  const unmerged = (task) =>
    `error: the branch '${task}' is not fully merged\nhint: If you are sure, run 'git branch -D'`;
  const sessions = tasks((task) => [failed(`git branch -d ${task}`, unmerged(task)), ran(`git branch -D ${task}`)]);
  expect(await lessonsOf(sessions)).toEqual([]);
});

test.each(['@shop/core/dist/index.js', '/srv/shop/node_modules/@shop/core/dist/index.js'])(
  'the missing build of %s is known by its package',
  (path) => {
    const failure = bad('npm test', `Error: Cannot find module '${path}'`);
    expect(triggerOf(failure).errors).toEqual(["@shop/core/dist/index.js'"]);
  },
);

test.each([
  ['git -C web status', "error: unexpected argument '-C' found", ['git status']],
  ['nav --at "class Cart"', 'Cannot answer: nothing matches --at "class Cart".', ['nav']],
  ['npm test', "Error: Cannot find module 'left-pad'", ['rm -rf tmp/clone-q6b9z3', 'npm test']],
])('what got %j past its failure was right for that task alone', async (command, output, later) => {
  expect(await lessonsOf(twice([failed(command, output), ...later.map((one) => ran(one))]))).toEqual([]);
});
