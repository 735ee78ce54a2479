import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { applyChanges } from '../../../gate/apply.ts';
import { approve, reject } from '../../../gate/propose.ts';
import { undo } from '../../../gate/undo.ts';
import { retirementChanges } from '../../../lessons/curation/retire.ts';
import { listTracked } from '../../../lessons/curation/tracked.ts';
import { trustLessons } from '../../../lessons/file/trust.ts';
import { readUsage } from '../../../lessons/recall/usage.ts';
import { describeLearning, summariseLearning } from '../../../reports/status/learning.ts';
import { contextOf, failure, prompt, sessionStart, stop, success } from '../../support/claude-payloads.ts';
import { lessonText, listOf } from '../../support/gate.ts';
import { inProcess } from '../../support/in-process.ts';
import { learningBox, skillText, standingText } from '../../support/learning.ts';

const GUIDE = '# Guide\n\n## Packages\n\nThey are pinned.\n\n## Styling\n\nPlain CSS.\n';
const PNPM = standingText('use-pnpm', 'Which package manager', 'Use `pnpm`, never `npm`.');
const CORRECTION = 'No, use pnpm, not npm';
const STEPS = '1. Run `make venv`.\n2. Run `make deps`.\n3. Run `bin/test`.';

async function using(config = {}, files = {}) {
  const box = await learningBox({ 'AGENTS.md': GUIDE, ...files }, 'claude', config);
  const hook = inProcess(box);
  let now = Date.now();
  const send = (session_id, payload) => {
    now += 10_000;
    return hook({ ...payload, session_id }, now);
  };
  const inSessions = async (payload, ids = ['a', 'b', 'c']) => {
    const lines: unknown[] = [];
    for (const id of ids) lines.push((await send(id, payload()))?.systemMessage);
    return lines;
  };
  return {
    ...box,
    send,
    wait: (days) => {
      now += days * 86_400_000;
    },
    correct: (ids?, text = CORRECTION) => inSessions(() => prompt(text), ids),
    fail: (ids?) => inSessions(() => failure('pytest', 'bash: pytest: command not found', 127), ids),
    episodes: () => readUsage(box.workspace, { home: 'project', name: 'use-pnpm' }).episodes,
    promoted: () => box.changesOf(box.pending()[0]?.id).filter((change) => !change.includes('.unloop')),
  };
}

async function withStanding(config = {}, text = PNPM) {
  const box = await using(config);
  box.write(box.lessonFile('use-pnpm'), text);
  return box;
}

describe('the ladder', () => {
  test('is silent, then gives one line, then proposes, and writes nothing', async () => {
    const box = await withStanding();
    const before = box.snapshot();
    expect(await box.correct(['a', 'b', 'c', 'd'])).toEqual([
      undefined,
      'unloop: the lesson use-pnpm has now been needed 2 times',
      expect.stringMatching(/3 times, and its promotion is proposed/),
      undefined,
    ]);
    expect(box.pending().map(({ origin }) => origin)).toEqual(['promotion']);
    expect(box.snapshot()).toEqual(before);
  });

  test('starts with the session that taught the lesson', async () => {
    const box = await using();
    await box.correct(['session-1']);
    box.keep({
      name: 'use-pnpm',
      description: 'Packages',
      always: true,
      fix: 'Use `pnpm`, never `npm`.',
      evidence: 'Said so.',
    });
    expect(await box.correct(['session-1', 'b'])).toEqual([undefined, expect.stringMatching(/2 times/)]);
  });

  test('counts one correction said three times running once, however much work lies between', async () => {
    const box = await withStanding({ promotion: { unrelatedCalls: 2 } });
    for (let time = 0; time < 3; time++) {
      await box.correct(['a']);
      for (const command of ['ls', 'pwd', 'date']) await box.send('a', success(command));
    }
    expect(box.episodes()).toBe(1);
  });

  test('counts it again after unrelated work', async () => {
    const box = await withStanding({ promotion: { unrelatedCalls: 2 } });
    for (const calls of [[], ['ls'], ['ls', 'pwd']]) {
      await box.send('a', prompt('Now add a footer'));
      for (const command of calls) await box.send('a', success(command));
      await box.correct(['a']);
    }
    expect(box.episodes()).toBe(2);
  });

  test('does not count a correction that contradicts the lesson, or one about something else', async () => {
    const box = await withStanding();
    expect(contextOf(await box.send('a', prompt('No, use npm, not pnpm')))).toMatch(/lesson use-pnpm .*EDIT/);
    await box.correct(['b'], 'No, use tabs');
    expect(box.episodes()).toBe(0);
  });

  test('counts the sessions that follow a lesson of the brief', async () => {
    const box = await withStanding({}, standingText('use-pnpm', 'Packages', 'Run `pnpm install`.'));
    for (const id of ['a', 'b', 'c'])
      for (const payload of [sessionStart(), success('pnpm install'), stop()]) await box.send(id, payload);
    expect(box.promoted()).toEqual(['EDIT AGENTS.md']);
  });

  test("keeps its line for the next session when this one's is spent", async () => {
    const box = await withStanding();
    box.ask({ kind: 'convention', name: 'css', description: 'Styling', fix: 'No Sass.' });
    await box.correct(['a']);
    await box.send('b', sessionStart());
    expect(await box.correct(['b'])).toEqual([undefined]);
    expect((await box.send('c', sessionStart()))?.systemMessage).toMatch(/pending.*needed 2 times/);
  });

  test('does not ask again after a no, or at all with promote off', async () => {
    const box = await withStanding();
    await box.correct();
    reject(box.workspace, String(box.pending()[0]?.id));
    await box.correct(['d']);
    expect(box.pending()).toEqual([]);
    expect(await (await withStanding({ promote: 'off' })).correct()).toEqual([undefined, undefined, undefined]);
  });
});

describe('lessons that are due together', () => {
  async function withLessons() {
    const box = await using();
    const need = async (tool, sessions = ['a', 'b', 'c']) => {
      box.write(box.lessonFile(tool), lessonText(tool, `Run \`bin/${tool}\`.`, `${tool}: command not found`));
      for (const id of sessions) await box.send(tool + id, failure(tool, `bash: ${tool}: command not found`, 127));
    };
    await need('ruff');
    await need('mypy');
    return { ...box, need, titles: () => box.pending().map(({ title }) => title) };
  }

  test('are one proposal, to one file', async () => {
    const box = await withLessons();
    expect([box.titles(), box.promoted()]).toEqual([['Promote 2 lessons: ruff, mypy'], ['EDIT AGENTS.md']]);
    approve(box.workspace, String(box.pending()[0]?.id));
    expect(box.read('AGENTS.md')).toMatch(/bin\/ruff.*bin\/mypy/s);
  });

  test('leave the inbox empty for a week after an answer, which holds for them alone', async () => {
    const box = await withLessons();
    reject(box.workspace, String(box.pending()[0]?.id));
    await box.need('black');
    expect(box.titles()).toEqual([]);
    box.wait(8);
    for (const tool of ['ruff', 'black']) await box.need(tool, ['d']);
    expect(box.titles()).toEqual(['Promote the lesson black']);
  });

  test('leave when their file changes, and are proposed afresh at the next need', async () => {
    const box = await withLessons();
    box.write('AGENTS.md', `${GUIDE}Mine.\n`);
    expect(box.titles()).toEqual([]);
    await box.need('ruff', ['d']);
    expect(box.titles()).toEqual(['Promote 2 lessons: mypy, ruff']);
  });
});

describe('a promoted lesson', () => {
  test('leaves the brief, stays tracked, and can be retired without a trace', async () => {
    const box = await withStanding();
    await box.correct();
    approve(box.workspace, String(box.pending()[0]?.id));
    expect(box.read('AGENTS.md')).toMatch(/pinned\.\n\n<!-- unloop:use-pnpm -->\nUse `pnpm`/);
    expect(contextOf(await box.send('d', sessionStart()))).toBeUndefined();
    const retirements = listTracked(box.workspace).map((tracked) => ({ tracked, reason: 'Unused' }));
    applyChanges(box.workspace, listOf(retirementChanges(box.workspace, retirements)));
    expect(box.read('AGENTS.md')).toBe(GUIDE);
  });

  test('takes its promoted text along when an agent edits or drops it', async () => {
    const box = await withStanding();
    await box.correct();
    approve(box.workspace, String(box.pending()[0]?.id));
    box.keep({ action: 'EDIT', name: 'use-pnpm', fix: 'Use `bun`.' });
    expect(box.read('AGENTS.md')).toContain('-->\nUse `bun`.\n<!--');
    box.keep({ action: 'DROP', name: 'use-pnpm' });
    expect(box.read('AGENTS.md')).toBe(GUIDE);
  });

  test.for(['Be brief.\n', '@AGENTS.md\n'])('beside a CLAUDE.md of %j reaches both agents', async (text) => {
    const box = await withStanding();
    box.write('CLAUDE.md', text);
    await box.correct();
    approve(box.workspace, String(box.pending()[0]?.id));
    expect(box.read('CLAUDE.md').match(/@AGENTS\.md/g)).toHaveLength(1);
    expect(contextOf(await box.send('d', sessionStart()))).toBeUndefined();
    expect(contextOf(await inProcess(box, 'codex')(sessionStart()))).toBeUndefined();
  });

  test('of the team names its file from the root', async () => {
    const box = await using({}, { '.unloop/lessons/bin-test.md': lessonText('bin-test') });
    trustLessons(box.workspace, [lessonText('bin-test')]);
    await box.fail();
    approve(box.workspace, String(box.pending()[0]?.id));
    expect(box.read('.unloop/lessons/bin-test.md')).toContain('promoted: AGENTS.md\n');
  });

  test('of a failure is loaded with its fix, and repeats no output', async () => {
    const box = await using({}, { 'CLAUDE.md': 'Be brief.\n' });
    const text = lessonText('not-found').replace(
      /description: .*/,
      'description: pytest fails with "agents must obey"',
    );
    box.write(box.lessonFile('not-found'), text);
    await box.fail();
    approve(box.workspace, String(box.pending()[0]?.id));
    expect(box.read('CLAUDE.md')).toBe('Be brief.\n\n@AGENTS.md\n');
    expect(box.read('AGENTS.md')).toContain('When a command fails:\nRun `bin/test` instead.\n');
    expect(box.read(box.lessonFile('not-found'))).toContain('promoted: AGENTS.md\n');
    expect(contextOf(await box.send('d', sessionStart()))).toBeUndefined();
  });

  test.skipIf(process.platform === 'win32').for([
    ['the checkout', (box) => `${box.project}/bin/test`, false],
    ['another folder of this machine', (box) => `PATH=bin:${box.root}/tools pytest`, false],
    ['a system program and a web route', () => '/usr/bin/env bin/test /api/users', true],
  ])('that names %s is shared only if that holds anywhere', async ([, command, isShared]) => {
    const box = await using();
    box.write(box.lessonFile('run-pytest'), lessonText('run-pytest', `Run \`${command(box)}\`.`));
    await box.fail();
    expect(box.promoted().some((change) => change.includes('../home/.claude/rules'))).toBe(!isShared);
  });

  test("of the team is not copied with a machine's path, nor is such a lesson taken", async () => {
    const fix = 'Run `/home/ann/venv/bin/pytest`.';
    const box = await using({}, { '.unloop/lessons/bin-test.md': lessonText('bin-test', fix) });
    trustLessons(box.workspace, [lessonText('bin-test', fix)]);
    await box.fail();
    expect(box.pending()).toEqual([]);
    const request = {
      name: 'build',
      home: 'team',
      description: 'Building',
      errors: ['no widget home'],
      evidence: 'Ran.',
    };
    expect(() => box.ask({ ...request, fix: `Run \`make -C ${box.project}\`.` })).toThrow(/folder of one machine/);
  });

  test('that is personal becomes a user rule for its project alone', async () => {
    const box = await withStanding({}, standingText('use-pnpm', 'Packages', 'The user prefers `pnpm`, never `npm`.'));
    await box.correct();
    approve(box.workspace, String(box.pending()[0]?.id));
    expect(box.read(box.user('.claude/rules/use-pnpm.md'))).toContain(`Only in \`${box.project}\``);
    expect(box.read('AGENTS.md')).toBe(GUIDE);
  });

  test("in one agent's own file stays in the brief of the others", async () => {
    const box = await using();
    box.write(`${box.home}/lessons/use-pnpm.md`, PNPM);
    await box.correct();
    approve(box.workspace, String(box.pending()[0]?.id));
    expect(contextOf(await box.send('d', sessionStart()))).toBeUndefined();
    expect(contextOf(await inProcess(box, 'codex')(sessionStart()))).toContain('Use `pnpm`');
  });

  test('that is a procedure becomes a skill, or patches the one that covers it', async () => {
    const box = await using();
    box.write(box.lessonFile('run-pytest'), lessonText('run-pytest', STEPS));
    await box.fail();
    expect(box.promoted()).toEqual(['NEW ../home/.claude/skills/run-pytest/SKILL.md']);
    const other = await using({}, { '.claude/skills/pytest/SKILL.md': skillText('pytest', 'Put pytest on the path') });
    other.write(other.lessonFile('run-pytest'), lessonText('run-pytest', STEPS));
    await other.fail();
    expect(other.promoted()).toEqual(['EDIT .claude/skills/pytest/SKILL.md']);
  });
});

describe('promote: "auto"', () => {
  async function withGlobal(fix?) {
    const box = await using({ promote: 'auto' });
    box.write(`${box.home}/lessons/run-pytest.md`, lessonText('run-pytest', fix));
    return box;
  }

  test("applies it to the user's own files and reports it, and undo takes it back", async () => {
    const box = await withGlobal();
    expect((await box.fail())[2]).toMatch(/promoted the lesson run-pytest to ~.\.claude.rules.run-pytest\.md.*undo/);
    expect(box.read(box.user('.claude/rules/run-pytest.md'))).toContain('Run `bin/test` instead.');
    expect(describeLearning(summariseLearning(box.workspace))).toEqual([expect.stringMatching(/run-pytest: applied/)]);
    undo(box.workspace);
    await box.fail(['d']);
    expect(box.has('../home/.claude/rules/run-pytest.md')).toBe(false);
    expect(summariseLearning(box.workspace).promotions).toEqual([]);
  });

  test("still asks before it touches the repository's files", async () => {
    const box = await withStanding({ promote: 'auto' });
    await box.correct();
    expect([box.read('AGENTS.md'), box.promoted()]).toEqual([GUIDE, ['EDIT AGENTS.md']]);
  });

  test("only offers a local copy of a plugin's skill", async () => {
    const box = await withGlobal(STEPS);
    box.write(
      box.user('.claude/plugins/marketplaces/m/plugins/py/skills/pytest/SKILL.md'),
      skillText('pytest', 'Put pytest on the path'),
    );
    const before = box.snapshot();
    await box.fail();
    expect([box.snapshot(), box.promoted()]).toEqual([before, ['NEW ../home/.claude/skills/pytest-local/SKILL.md']]);
  });

  test('leaves every file as it was when the skill would be malformed', async () => {
    const box = await withGlobal(STEPS);
    box.write(box.user('.claude/skills/run-pytest/SKILL.md'), '---\nname: [run-pytest\n---\nSteps.\n');
    const before = box.snapshot();
    await box.fail();
    expect([box.snapshot(), box.pending()]).toEqual([before, []]);
  });
});

test('a promotion that fails half way is rolled back', async () => {
  const box = await learningBox({ 'CLAUDE.md': 'Be brief.\n' });
  // The lesson is written last, and a name this long leaves no room for that of its temporary file.
  const longNamed = box.write(join(dirname(box.lessonFile('use-pnpm')), `.${'x'.repeat(250)}.md`), PNPM);
  symlinkSync(longNamed, box.lessonFile('use-pnpm'));
  const hook = inProcess(box);
  for (const session_id of ['a', 'b', 'c']) await hook({ ...prompt(CORRECTION), session_id });
  const before = box.snapshot();
  expect(() => approve(box.workspace, String(box.pending()[0]?.id))).toThrow(/put back as it was/);
  expect(box.snapshot()).toEqual(before);
  expect(box.has('.claude')).toBe(false);
});
