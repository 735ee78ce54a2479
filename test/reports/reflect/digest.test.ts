import { appendFileSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { reflect } from '../../../reports/reflect/digest.ts';
import { renderDigest } from '../../../reports/reflect/render.ts';
import { claudeRows } from '../../../scripts/sample/claude.ts';
import { edited, failed, jsonLines, ran, read } from '../../../scripts/sample/session.ts';
import { throwawayDigester } from '../../../store/key.ts';
import { IDENTITY_STEPS, NO_PYTEST } from '../../support/capture.ts';
import { lessonText } from '../../support/gate.ts';
import { learningBox } from '../../support/learning.ts';
import { FORMATS, saveSession, session } from '../../support/transcripts.ts';

const DETOUR = [failed('pytest tests', NO_PYTEST, 127), ran('python -m pytest tests', '3 passed')];
const digestOf = (box, file) => reflect(box.workspace, file, throwawayDigester());
const addRow = ({ id, cwd, file }, row) => appendFileSync(file, jsonLines([{ sessionId: id, cwd, ...row }]));
const addPrompt = (saved, content) => addRow(saved, { type: 'user', message: { role: 'user', content } });

test('a trivial session proposes nothing, and reflecting writes nothing', async () => {
  const box = await learningBox();
  saveSession(box, [read('a.ts'), edited('a.ts', 'teh', 'the'), ran('npm test', 'ok')]);
  const before = box.snapshot();
  const { stdout, exitCode } = await box.run(['reflect']);
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/3 calls, 1 edit, 0 failed.*nothing to keep\.$/s)]);
  expect([box.snapshot(), box.pending(), existsSync(`${box.home}/key.json`)]).toEqual([before, [], false]);
});

test.for(Object.keys(FORMATS))('detours, blockers and their fixes are read from %s', async (format) => {
  const box = await learningBox();
  const stuck = failed('make docs', 'Error: no theme named slate');
  const { file } = saveSession(box, [...DETOUR, ...IDENTITY_STEPS, stuck, stuck], { format });
  expect(await digestOf(box, file)).toMatchObject({
    partial: [],
    detours: [{ call: 'pytest tests', fix: ['python -m pytest tests'] }],
    blockers: [
      { fix: [expect.stringContaining('git config')], proof: expect.stringContaining('git commit') },
      { call: 'make docs', failures: 2, fix: [] },
    ],
  });
});

test('compaction loses nothing, and a long session stays compact', async () => {
  const box = await learningBox();
  const filler = Array.from({ length: 400 }, (_, index) => ran(`node step-${index}.js`, 'x'.repeat(500)));
  const saved = saveSession(box, [...DETOUR, ...filler]);
  addPrompt(saved, 'No, use pnpm');
  addRow(saved, { type: 'system', subtype: 'compact_boundary' });
  for (let index = 0; index < 50; index++) addPrompt(saved, `Add page ${index}`);
  const text = renderDigest(await digestOf(box, saved.file));
  expect(text).toMatch(/1 compaction.*Fix the build.*## Corrections\n- No, use pnpm.*python -m pytest/s);
  expect(text.length).toBeLessThan(2000);
});

test("a subagent's detour is in it", async () => {
  const box = await learningBox();
  const { file, id } = saveSession(box, [ran('ls')]);
  const rows = claudeRows(session(DETOUR, { id, cwd: box.project })).map((row) => ({
    ...row,
    isSidechain: true,
    agentId: 'a1',
  }));
  box.write(file.replace('.jsonl', '/subagents/agent-a1.jsonl'), jsonLines(rows));
  expect(await digestOf(box, file)).toMatchObject({ requests: ['Fix the build'], detours: [{ call: 'pytest tests' }] });
});

test('what is written on the same topics is listed, and nothing else', async () => {
  const box = await learningBox({
    '.claude/memories/testing.md': 'Plain pytest works.',
    '.claude/memories/colours.md': 'The brand is teal.',
    'AGENTS.md': '## Tests\n\nCall pytest.\n\n## Logo\n\nIt is an owl.\n',
    '.unloop/lessons/untrusted.md': lessonText('untrusted'),
  });
  box.write(box.lessonFile('bin-test'), lessonText('bin-test'));
  box.write(box.memory('python.md'), 'pytest is installed globally.');
  box.write(box.memory('MEMORY.md'), '- pytest needs no flags\n- Lunch is at noon\n');
  const { related } = await digestOf(box, saveSession(box, DETOUR).file);
  expect(related.map(({ kind, name, file }) => `${kind} ${name ?? file?.split(/[\\/]/).at(-1)}`).sort()).toEqual([
    'instructions AGENTS.md',
    'lesson bin-test',
    'memory MEMORY.md',
    'memory python.md',
    'note testing.md',
  ]);
});

test('secrets are redacted wherever they stand', async () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const box = await learningBox({ 'AGENTS.md': `## Deploy\n\nDeploy with ${token}\n` });
  const stuck = failed(`./deploy ${token}`, `Error: ${token} was refused`);
  const { file } = saveSession(box, [stuck, stuck, ran(`./login ${token}`)], { prompt: `Deploy with ${token}` });
  const digest = await digestOf(box, file);
  expect(digest.related).toHaveLength(1);
  expect(JSON.stringify(digest)).not.toContain('a1B2');
});

test("a repository's links and imports bring in no file from outside it", async () => {
  const box = await learningBox({
    'CLAUDE.md': '@../home/private.md\n@~/private.md\n@linked.md\n@.git/note.md\n',
    '.git/note.md': 'pytest diary',
  });
  const outside = box.write(box.user('private.md'), '---\ndescription: pytest diary\n---\npytest diary');
  for (const folder of ['.claude/memories', '.claude/skills/pytest']) mkdirSync(box.path(folder), { recursive: true });
  for (const link of ['linked.md', 'AGENTS.md', '.claude/memories/pytest.md', '.claude/skills/pytest/SKILL.md'])
    symlinkSync(outside, box.path(link));
  expect(JSON.stringify(await digestOf(box, saveSession(box, DETOUR).file))).not.toContain('diary');
});

test('an unreadable transcript is reported as a partial view', async () => {
  const box = await learningBox();
  const { file } = saveSession(box, DETOUR);
  appendFileSync(file, '{"type":"user","mess\n');
  expect(await digestOf(box, file)).toMatchObject({
    calls: 2,
    partial: ['1 line of the transcript could not be read'],
  });
  for (const bad of [undefined, box.path('missing.jsonl'), box.project, box.write('other.jsonl', 'plain text')]) {
    const text = renderDigest(await digestOf(box, bad));
    expect(text).toContain('Partial view');
    expect(text).not.toContain('nothing to keep');
  }
});

test('a markers file that is missing costs none of the session', async () => {
  const box = await learningBox({}, 'claude', { corrections: { markersFile: 'gone.txt' } });
  saveSession(box, DETOUR);
  expect(await box.json(['reflect'])).toMatchObject({ calls: 2, partial: [expect.stringContaining('gone.txt')] });
});

test('the calling session is read, not a newer one beside it', async () => {
  const box = await learningBox();
  const { id } = saveSession(box, DETOUR, { prompt: 'Mine' });
  saveSession(box, DETOUR, { prompt: 'Another' });
  expect((await box.json(['reflect'], { env: { CLAUDE_CODE_SESSION_ID: id } })).requests).toEqual(['Mine']);
});
