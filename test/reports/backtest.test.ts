import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../config/workspace.ts';
import { waitingProposals } from '../../gate/inbox.ts';
import { approve, reject } from '../../gate/propose.ts';
import { formatLesson } from '../../lessons/file/format.ts';
import { lessonFile } from '../../lessons/file/homes.ts';
import { listLessons } from '../../lessons/file/library.ts';
import { failed, ran } from '../../scripts/sample/session.ts';
import { sandbox } from '../support/sandbox.ts';
import { saveSession } from '../support/transcripts.ts';

const BANNER = 'System check identified no issues (0 silenced).';
const noPytest = (task) => [
  failed(`python -m pytest tests/${task}.py`, '/usr/bin/python: No module named pytest'),
  ran('pytest --version', 'pytest 8.3.2'),
  ran(`uv run pytest tests/${task}.py`, '3 passed in 0.1s'),
];
const instead = (command) => `Run \`${command}\` in place of the command that failed.`;
const VERSION = { error: 'No module named pytest', fix: instead('pytest --version') };

/** A user with one lesson, and three sessions that were each about another task. */
async function user({ error, home = 'project', ...fields }, stepsFor) {
  const box = sandbox();
  const workspace = await openWorkspace(box.host, box.project);
  const when = { commands: [], errors: [error] };
  const text = formatLesson({
    name: 'old',
    description: 'Old',
    when,
    origin: 'drafted',
    evidence: 'Seen.',
    verified: '2026-06-01',
    ...fields,
  });
  const file = box.write(lessonFile(workspace, home, 'old'), text);
  const files = ['refunds', 'coupons', 'ledger'].map((task) => saveSession(box, stepsFor(task)).file);
  const tested = async (...args) => (await box.json(['lessons', 'test', ...args])).lessons;
  return { ...box, workspace, file, text, files, tested };
}

test.for([
  ['asks for a version', VERSION, noPytest, 'mostly failed', '`uv run pytest`'],
  [
    'runs cd for a program',
    { ...VERSION, fix: 'Run `cd` in place of "python", with the same arguments.' },
    noPytest,
    '`cd`',
    '`uv run pytest`',
  ],
  [
    "names another task's branch",
    { error: "'main' is not a commit", fix: instead('git checkout -b feat/ledger trunk') },
    (task) => [
      failed(
        `git checkout -b feat/${task} main`,
        `fatal: 'main' is not a commit and a branch 'feat/${task}' cannot be created from it`,
        128,
      ),
      ran(`git checkout -b feat/${task} trunk`, `Switched to a new branch 'feat/${task}'`),
    ],
    "one task's command",
    '`trunk`',
  ],
  [
    'is triggered by a banner',
    { error: 'System check identified no issues', fix: 'Run `LC_ALL=C.UTF-8 python3` in place of "python3".' },
    (task) => [
      failed(`python3 runtests.py ${task}`, `${BANNER}\nUnicodeEncodeError: 'ascii' codec can't encode character`),
      ran(`LC_ALL=C.UTF-8 python3 runtests.py ${task}`, `${BANNER}\nRan 12 tests in 0.3s\nOK`),
    ],
    '3 calls that passed',
    '`LC_ALL=C.UTF-8`',
  ],
  [
    'repeats the commit that needed a type',
    {
      error: 'commit-msg script failed',
      fix: instead('git commit -m "<message>"'),
      avoid: '- `git commit -m "<message>"`',
    },
    (task) => [
      failed(`git commit -m "Add ${task}"`, 'husky - commit-msg script failed (code 1)'),
      ran(`git commit -m "feat: add ${task}"`, '[main 1a2b3c4] feat'),
    ],
    'its fix is the command that failed',
    'conventional type',
  ],
])('a drafted lesson that %s is offered an EDIT, which then does well', async ([, lesson, steps, fault, fix]) => {
  const box = await user(lesson, steps);
  const [result] = await box.tested('old');
  expect(result).toMatchObject({ fault: expect.stringContaining(fault), proposal: { action: 'EDIT' } });
  expect(box.read(box.file)).toBe(box.text);
  approve(box.workspace, result.proposal.id);
  const [edited] = listLessons(box.workspace).lessons;
  expect([edited.fix, edited.evidence]).toEqual([
    expect.stringContaining(fix),
    expect.stringContaining('3 times of 3'),
  ]);
  expect((await box.tested())[0]).not.toHaveProperty('fault');
});

test.for([
  [
    'was followed while its failure never went',
    { error: 'deno: not found', fix: instead('git add . && git commit --amend') },
    (task) => [failed(`deno test ${task}.ts`, 'sh: 1: deno: not found', 127), ran('git add . && git commit --amend')],
    { tried: 3, worked: 0 },
  ],
  [
    'is about a flaky test',
    { error: 'checkout toast', fix: 'Run `pnpm install`, then retry the command that failed.' },
    () => [
      failed('pnpm test', 'not ok 2 - checkout toast\n# pass 1\n# fail 1'),
      ran('pnpm test', '# pass 2\n# fail 0'),
    ],
    { tried: 0, retried: 3 },
  ],
  [
    'gives one command as both Fix and Avoid',
    {
      error: 'commit-msg script failed',
      fix: instead('git commit -m "<message>"'),
      avoid: '- `git commit -m "<message>"`',
    },
    (task) => [
      failed(`git commit -m "Add ${task}"`, 'husky - commit-msg script failed (code 1)'),
      ran(`git commit -m "Support ${task}"`, '[main 1a2b3c4] Support'),
    ],
    { failures: 3 },
  ],
])('a drafted lesson that %s is offered a DROP, once', async ([, lesson, steps, record]) => {
  const box = await user(lesson, steps);
  const [result] = await box.tested();
  expect(result).toMatchObject({ record, proposal: { action: 'DROP', outcome: 'queued' } });
  reject(box.workspace, result.proposal.id);
  expect((await box.run(['lessons', 'test'])).stdout).toContain('already answered');
  expect(waitingProposals(box.workspace)).toEqual([]);
});

test.for([{ origin: undefined }, { origin: 'agent' }, { pinned: true }])(
  'with %j a lesson gets only its record',
  async (fields) => {
    const box = await user({ ...VERSION, ...fields }, noPytest);
    const { stdout } = await box.run(['lessons', 'test', 'old']);
    expect(stdout).toContain('matches 3 failures in 3 sessions and no success; this fix worked 0 times of 3');
    expect(stdout).toContain('It does badly');
    expect(waitingProposals(box.workspace)).toEqual([]);
  },
);

test.for([
  ['project', 3],
  ['global', 4],
])('a %s lesson is tried on %i sessions, and a copied call counts once', async ([home, sessions]) => {
  const box = await user({ ...VERSION, home, fix: 'Use `uv run pytest`.' }, noPytest);
  execaSync('git', ['init', '-q', join(box.root, 'other')]);
  const { file } = saveSession(box, noPytest('other'), { cwd: join(box.root, 'other') });
  box.write(box.files[0].replace('.jsonl', '-copy.jsonl'), box.read(box.files[0]));
  expect(await box.tested()).toMatchObject([{ record: { sessions, failures: sessions, worked: sessions } }]);
  expect(await box.tested(file)).toMatchObject([{ record: { sessions: 1 } }]);
});

test('a file and a waiting draft are tried too', async () => {
  const box = await user({ error: 'something else entirely', fix: 'Run `make`.' }, noPytest);
  const file = box.write(
    'try.md',
    `\uFEFF${box.text.replace('something else entirely', VERSION.error).replaceAll('\n', '\r\n')}`,
  );
  expect(await box.tested(file, box.files[0])).toMatchObject([{ record: { failures: 1, tried: 0 } }]);
  const [{ id }] = (await box.json(['scan', '--propose'])).proposed;
  expect(await box.tested(id)).toMatchObject([{ record: { failures: 3, worked: 3 } }]);
});

test.for([
  [['nothing'], 'no lesson named'],
  [['gone.md'], 'gone.md does not exist'],
  [['old', 'gone.jsonl'], 'gone.jsonl'],
])('%j is refused', async ([args, message]) => {
  const box = await user(VERSION, noPytest);
  expect(await box.run(['lessons', 'test', ...args])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(message),
  });
});
