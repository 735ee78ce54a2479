import { expect, test } from 'vitest';
import { approve } from '../../../gate/propose.ts';
import { listLessons } from '../../../lessons/file/library.ts';
import { learningBox } from '../../support/learning.ts';

const LOGGING = { name: 'logging', description: 'How to log', fix: 'Log through `pino`.' };
const DATES = { name: 'dates', description: 'Storing dates', fix: 'Store dates in UTC.' };

const proposeAll = (box, ...requests) => requests.map((request) => box.ask(request).id);
const reasons = (box) => box.pending().flatMap(({ changes }) => changes.map(({ reason }) => reason));

test('two notes for one new index are approved one after the other, with one import', async () => {
  const box = await learningBox({ 'CLAUDE.md': 'Be brief.\n' });
  for (const id of proposeAll(box, { ...LOGGING, kind: 'convention' }, { ...DATES, kind: 'convention' }))
    approve(box.workspace, id);
  expect(box.read('.claude/memories/index.md')).toMatch(/^- .*logging\.md.*\n- .*dates\.md.*\n$/);
  expect(box.read('CLAUDE.md')).toBe('Be brief.\n\n@.claude/memories/index.md\n');
});

test('each keeps its section of one file, and an edit by hand in between still wins', async () => {
  const box = await learningBox({
    'AGENTS.md': '# Guide\n\n## Logging\n\nLittle.\n\n## Dates\n\nISO.\n\n## Styling\n\nCSS.\n',
  });
  const styling = { name: 'styling', description: 'Styling pages', fix: 'Nest no selector.' };
  const [first, second, third] = proposeAll(
    box,
    ...[LOGGING, DATES, styling].map((one) => ({ ...one, kind: 'convention' })),
  );
  for (const id of [first, second]) approve(box.workspace, id);
  expect(box.read('AGENTS.md')).toMatch(/Little\..*pino.*## Dates\n\nISO\..*UTC.*## Styling/s);
  box.write('AGENTS.md', `${box.read('AGENTS.md')}Mine.\n`);
  expect(() => approve(box.workspace, third)).toThrow('has changed');
});

test('two standing rules that share most of their words stay two', async () => {
  const box = await learningBox();
  const rule = (name, command) => ({
    name: `${name}-before-commit`,
    description: `Run ${name} before committing`,
    fix: `Run \`${command}\` before every commit.`,
    evidence: 'The user said so.',
    always: true,
  });
  for (const id of proposeAll(box, rule('tests', 'npm test'), rule('lint', 'npm run lint'))) approve(box.workspace, id);
  expect(listLessons(box.workspace).lessons).toHaveLength(2);
});

test('a proposal says so when Claude Code would not load what it writes', async () => {
  const box = await learningBox({ 'CLAUDE.md': 'Be brief.\n', 'AGENTS.md': '## Logging\n\nLittle.\n' });
  box.write(box.memory('MEMORY.md'), '- A note\n'.repeat(200));
  proposeAll(box, { ...LOGGING, kind: 'convention' }, { ...DATES, kind: 'preference' });
  expect(reasons(box).join('\n')).toContain('`@AGENTS.md`');
  expect(reasons(box).join('\n')).toContain('`unloop memory compact`');
});

test("text for a file's last section stays above a new section that was approved first", async () => {
  const box = await learningBox({ 'AGENTS.md': '# Guide\n\n## Logging\n\nLittle.\n' });
  for (const id of proposeAll(box, { ...DATES, kind: 'convention' }, { ...LOGGING, kind: 'convention' }))
    approve(box.workspace, id);
  expect(box.read('AGENTS.md')).toMatch(/Little\..*pino.*## Dates.*UTC/s);
});

test('a standing rule with the same description and another tool is an edit', async () => {
  const box = await learningBox();
  const rule = (tool) => ({
    name: `use-${tool}`,
    description: 'Which package manager installs the dependencies of this repository',
    fix: `Install dependencies with ${tool} in this repository.`,
    evidence: 'The user said so.',
    always: true,
  });
  box.keep(rule('npm'));
  expect(box.keep(rule('pnpm'))).toEqual([expect.stringMatching(/^EDIT .*use-npm/)]);
});
