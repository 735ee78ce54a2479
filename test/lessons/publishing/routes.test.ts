import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { undo } from '../../../gate/undo.ts';
import { learningBox, skillText, standingText } from '../../support/learning.ts';

const MIGRATIONS = {
  kind: 'convention',
  name: 'migrations-are-generated',
  description: 'How to change the database schema',
  fix: 'Run `npm run db:generate`. Never write a migration by hand.',
};
const TERSE = {
  kind: 'preference',
  name: 'terse-summaries',
  description: 'Length of summaries',
  fix: 'Keep summaries to three lines.',
};
const RELEASE = {
  kind: 'workflow',
  name: 'cut-a-release',
  description: 'Cut a release and publish the package',
  fix: '1. Bump the version.\n2. Tag it.\n3. Run `npm publish`.',
};
const GUIDE = '# Guide\n\n## Database\n\nIt is Postgres.\n\n## Styling\n\nPlain CSS.\n';
const NOTE = '.claude/memories/migrations-are-generated.md';
const memoryText = (description, body) => `---\nname: x\ndescription: ${description}\ntype: project\n---\n${body}\n`;

describe('a convention', () => {
  test('goes into the fitting section of a file that CLAUDE.md imports, however deep', async () => {
    const box = await learningBox({
      'CLAUDE.md': '## Database\n\nSee @docs/all.md\n',
      'docs/all.md': '@guide.md',
      'docs/guide.md': GUIDE,
    });
    expect(box.keep(MIGRATIONS)).toEqual(['EDIT docs/guide.md']);
    expect(box.read('docs/guide.md')).toMatch(
      /Postgres\.\n\n<!--.*\nRun `npm run db:generate`.*\n<!--.*\n\n## Styling/,
    );
  });

  test('finds AGENTS.md with auto-memory off', async () => {
    const box = await learningBox({
      'CLAUDE.md': 'Be brief.\n',
      'AGENTS.md': GUIDE,
      '.claude/settings.json': '{"autoMemoryEnabled":false}',
    });
    expect(box.keep(MIGRATIONS)).toEqual(['EDIT AGENTS.md']);
  });

  test('with no fitting section becomes a note, an index and one import line', async () => {
    const box = await learningBox({ 'CLAUDE.md': GUIDE });
    expect(box.keep(MIGRATIONS)).toEqual([`NEW ${NOTE}`, 'NEW .claude/memories/index.md', 'EDIT CLAUDE.md']);
    const second = {
      kind: 'convention',
      name: 'logging',
      description: 'How to log',
      fix: 'Log through `pino`.',
      always: true,
    };
    expect(box.keep(second)).toEqual(['NEW .claude/memories/logging.md', 'EDIT .claude/memories/index.md']);
    expect(box.read('CLAUDE.md')).toBe(`${GUIDE}\n@.claude/memories/index.md\n`);
    expect(box.read('.claude/memories/index.md')).toBe(
      '- [Migrations are generated](migrations-are-generated.md) — How to change the database schema\n- @logging.md\n',
    );
  });

  test.for(['alone', 'linked from CLAUDE.md'])('gets a new section of an AGENTS.md that is %s', async (how) => {
    const box = await learningBox({ 'AGENTS.md': '# Agents\n\n## Styling\n\nPlain CSS.' });
    if (how !== 'alone') symlinkSync('AGENTS.md', box.path('CLAUDE.md'));
    expect(box.keep({ ...MIGRATIONS, section: 'Schema' })).toEqual(['EDIT AGENTS.md']);
    expect(box.read('AGENTS.md')).toMatch(/Plain CSS\.\n\n<!--.*\n## Schema\n\nRun/);
  });

  test('in a bare repository starts the file that its agent reads', async () => {
    expect((await learningBox({}, 'codex')).keep(MIGRATIONS)).toEqual(['NEW AGENTS.md']);
    expect((await learningBox()).keep(MIGRATIONS)).toContain('NEW CLAUDE.md');
  });

  test('imports nothing through an @ in its text', async () => {
    const box = await learningBox({ 'AGENTS.md': GUIDE });
    box.keep({ ...MIGRATIONS, fix: 'See @../secrets.md and `@types/node`, or mail db@example.com.' });
    expect(box.read('AGENTS.md')).toContain('See `@../secrets.md` and `@types/node`, or mail db@example.com.');
  });

  test('with a secret is refused', async () => {
    const box = await learningBox();
    expect(() => box.ask({ ...MIGRATIONS, fix: `Log in with ghp_${'a1B2'.repeat(9)}` })).toThrow(/secret/);
  });
});

describe('a personal matter', () => {
  test('goes to auto-memory as one topic file and one short line', async () => {
    const box = await learningBox({ 'AGENTS.md': '## Summaries\n\nOne per PR.\n' });
    box.keep({ ...TERSE, description: 'Длина сводок '.repeat(30) });
    expect(box.read(box.memory('terse-summaries.md'))).toMatch(
      /type: feedback\n---\nKeep summaries to three lines\.\n$/,
    );
    expect(box.read(box.memory('MEMORY.md'))).toMatch(/^- \[Terse summaries\]\(terse-summaries\.md\) — .*\n$/);
    expect(Buffer.byteLength(box.read(box.memory('MEMORY.md')).trimEnd())).toBeLessThanOrEqual(400);
  });

  test.for([
    ['auto-memory is off', { '.claude/settings.json': '{"autoMemoryEnabled":false}' }, 'claude', TERSE],
    ['the agent is Codex', {}, 'codex', TERSE],
    ['it is a correction', {}, 'claude', { ...TERSE, always: true }],
    ['it was meant for the team', {}, 'codex', { ...TERSE, home: 'team' }],
  ])('is a private standing lesson when %s', async ([, files, agent, request]) => {
    const box = await learningBox(files, String(agent));
    box.keep(request);
    expect(box.read(box.lessonFile('terse-summaries'))).toContain('when: always');
  });

  test.for(['I like the database logs short.', 'The user prefers a local database.', 'The database is in `~/db`.'])(
    'stays out of the repository even when called a convention: %s',
    async (fix) => {
      const box = await learningBox({ 'AGENTS.md': GUIDE });
      box.keep({ ...MIGRATIONS, fix });
      expect(box.read('AGENTS.md')).toBe(GUIDE);
      expect(box.read(box.memory('migrations-are-generated.md'))).toContain(fix);
    },
  );
});

describe('a covered topic is an EDIT', () => {
  const reworded = {
    ...MIGRATIONS,
    name: 'schema',
    fix: 'Run `npm run db:generate` twice. Never write a migration by hand.',
  };

  test('of its line in the instructions', async () => {
    const box = await learningBox({ 'AGENTS.md': `## Rules\n\n- ${MIGRATIONS.fix}\n- Be kind.\n` });
    box.keep(reworded);
    expect(box.read('AGENTS.md')).toBe(`## Rules\n\n- ${reworded.fix}\n- Be kind.\n`);
    expect(() => box.ask(reworded)).toThrow(/already written/);
  });

  test('of its note', async () => {
    const box = await learningBox({ 'CLAUDE.md': '' });
    box.keep(MIGRATIONS);
    expect(box.keep(reworded)[0]).toBe(`EDIT ${NOTE}`);
    expect(box.read('.claude/memories/index.md').trim().split('\n')).toHaveLength(1);
  });

  test('of its memory', async () => {
    const box = await learningBox();
    box.write(box.memory('feedback_length.md'), memoryText('Length of summaries', 'Five lines.'));
    box.keep(TERSE);
    expect(box.read(box.memory('feedback_length.md'))).toBe(memoryText('Length of summaries', TERSE.fix));
  });

  test('of its standing lesson', async () => {
    const box = await learningBox();
    box.write(box.lessonFile('short'), standingText('short', 'Summaries', 'Keep summaries to five lines.'));
    expect(box.keep(TERSE)).toEqual([expect.stringMatching(/^EDIT .*short\.md$/)]);
  });

  test("but never of CLAUDE.md's body", async () => {
    const box = await learningBox({ 'CLAUDE.md': `${MIGRATIONS.fix}\n` });
    expect(() => box.ask(reworded)).toThrow(/CLAUDE\.md already covers this/);
    expect(() => box.ask({ ...reworded, action: 'EDIT', file: 'CLAUDE.md', replaces: 'Never' })).toThrow(
      /never edited/,
    );
  });
});

describe('a contradicted memory', () => {
  const INDEX = '- [Port](port.md) — The API is on port 3000\n- [Other](other.md) — Kept\n';
  async function withMemory() {
    const box = await learningBox();
    box.write(box.memory('MEMORY.md'), INDEX);
    return { box, file: box.write(box.memory('port.md'), memoryText('The API is on port 3000', 'Use port 3000.')) };
  }

  test('is fixed, in its file and in its line', async () => {
    const { box, file } = await withMemory();
    box.keep({ action: 'EDIT', name: 'port', file, description: 'The API is on port 8080', fix: 'Use port 8080.' });
    expect(box.read(file) + box.read(box.memory('MEMORY.md'))).not.toContain('3000');
    expect(box.read(box.memory('MEMORY.md'))).toBe(INDEX.replace('3000', '8080'));
  });

  test('or dropped with its line, which can be undone', async () => {
    const { box, file } = await withMemory();
    const before = box.snapshot();
    box.keep({ action: 'DROP', name: 'port', file });
    expect(box.read(box.memory('MEMORY.md'))).toBe('- [Other](other.md) — Kept\n');
    expect(() => box.read(file)).toThrow(/ENOENT/);
    undo(box.workspace);
    expect(box.snapshot()).toEqual(expect.arrayContaining(before));
  });

  test('in the instructions loses only its passage', async () => {
    const box = await learningBox({ 'AGENTS.md': '- Use port 3000.\n- Use tabs.\n' });
    const drop = { action: 'DROP', name: 'port', file: 'AGENTS.md' };
    expect(() => box.ask(drop)).toThrow(/Give `replaces`/);
    expect(() => box.ask({ ...drop, replaces: 'Use' })).toThrow(/more than once/);
    box.keep({ ...drop, replaces: 'Use port 3000.' });
    expect(box.read('AGENTS.md')).toBe('- Use tabs.\n');
  });
});

describe('a workflow', () => {
  test.for([
    ['claude', undefined, '../home/.claude/skills'],
    ['codex', undefined, '../home/.agents/skills'],
    ['claude', 'team', '.claude/skills'],
  ])('of %s, for the %s, becomes a skill in %s', async ([agent, home, folder]) => {
    const box = await learningBox({}, agent);
    expect(box.keep({ ...RELEASE, home })).toEqual([`NEW ${folder}/cut-a-release/SKILL.md`]);
  });

  test('patches the skill that covers it, and no other', async () => {
    const box = await learningBox({ '.claude/skills/package/SKILL.md': skillText('package', 'Wrap a gift') });
    box.write(box.user('.claude/skills/release/SKILL.md'), skillText('release', 'Use to publish a new version'));
    expect(box.keep(RELEASE)).toEqual(['EDIT ../home/.claude/skills/release/SKILL.md']);
    expect(box.read(box.user('.claude/skills/release/SKILL.md'))).toMatch(/Follow the checklist\..*npm publish/s);
  });

  test("is offered as a local copy of a plugin's skill", async () => {
    const box = await learningBox();
    const original = skillText('release', 'Use to publish a new version');
    const file = box.write(box.user('.claude/plugins/cache/market/tools/1.0.0/skills/release/SKILL.md'), original);
    expect(() => box.ask({ ...RELEASE, action: 'EDIT', file, replaces: 'checklist' })).toThrow(/never edited/);
    expect(box.keep(RELEASE)).toEqual(['NEW ../home/.claude/skills/release-local/SKILL.md']);
    expect(box.read(file)).toBe(original);
  });

  test('that would be a malformed skill is refused', async () => {
    const box = await learningBox({ '.claude/skills/release/SKILL.md': skillText('release', 'Publish') });
    const edit = { action: 'EDIT', name: 'release', file: '.claude/skills/release/SKILL.md' };
    expect(() => box.ask({ ...edit, replaces: 'description: Publish', fix: 'description: [' })).toThrow(/front matter/);
    expect(box.pending()).toEqual([]);
  });
});

test('nothing is written before approval, even with capture and promote on auto', async () => {
  const box = await learningBox({ 'CLAUDE.md': GUIDE }, 'claude', { capture: 'auto', promote: 'auto' });
  const before = box.snapshot();
  for (const request of [MIGRATIONS, TERSE, RELEASE, { ...TERSE, name: 'other', always: true }]) box.ask(request);
  expect(box.pending()).toHaveLength(4);
  expect(box.snapshot()).toEqual(before);
});

test("a repository's links and imports lead no write out of it", async () => {
  const box = await learningBox({ 'CLAUDE.md': '@../home/.claude/guide.md\n@~/.claude/guide.md\n@linked.md\n' });
  const outside = box.write(box.user('.claude/guide.md'), GUIDE);
  symlinkSync(outside, box.path('linked.md'));
  mkdirSync(box.path('.claude'));
  symlinkSync(box.user('.claude'), box.path('.claude/memories'));
  symlinkSync(box.user('.claude'), box.path('.claude/skills'));
  symlinkSync(outside, box.path('AGENTS.md'));
  expect(() => box.ask(MIGRATIONS)).toThrow(/leads out of the repository/);
  expect(() => box.ask({ ...RELEASE, home: 'team' })).toThrow(/leads out of the repository/);
  for (const file of ['linked.md', outside, join('.claude', 'memories', 'guide.md')])
    expect(() => box.ask({ action: 'DROP', name: 'x', file, replaces: 'Postgres' })).toThrow(/is no memory/);
  expect(box.pending()).toEqual([]);
});
