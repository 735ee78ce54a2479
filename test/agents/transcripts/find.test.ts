import { symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findNewestTranscript, listFiles } from '../../../agents/transcripts/find.ts';
import { findProject } from '../../../config/project.ts';
import { claudeRows } from '../../../scripts/sample/claude.ts';
import { jsonLines, ran } from '../../../scripts/sample/session.ts';
import { sandbox } from '../../support/sandbox.ts';
import { saveSession, session } from '../../support/transcripts.ts';

test("finds a project's newest main transcript of either agent, and a session's by its id", async () => {
  const box = sandbox();
  const older = saveSession(box, [ran('ls')]);
  const newer = saveSession(box, [ran('ls')], { format: 'Codex code mode', cwd: join(box.project, 'src') });
  const elsewhere = saveSession(box, [ran('ls')], { cwd: box.userHome });
  const rows = claudeRows(session([ran('ls')], { cwd: box.project })).map((row) => ({ ...row, isSidechain: true }));
  const subagent = box.write(older.file.replace('.jsonl', '/subagents/agent-a1.jsonl'), jsonLines(rows));
  for (const [time, file] of [older.file, newer.file, elsewhere.file, subagent].entries()) utimesSync(file, time, time);

  expect(await findNewestTranscript(box.host, { project: findProject(box.project) })).toBe(newer.file);
  expect(await findNewestTranscript(box.host, { session: older.id })).toBe(older.file);
  expect(await findNewestTranscript(box.host, { session: newer.id })).toBe(newer.file);
  expect(await findNewestTranscript(box.host, { session: 'unknown' })).toBeUndefined();
});

test('lists a file once, however many paths and links lead to it', () => {
  const box = sandbox();
  const file = box.write('logs/a.jsonl', '{}');
  box.write('logs/a.meta.json', '{}');
  symlinkSync(box.project, join(box.project, 'logs/back'), 'junction');
  expect(listFiles([file, box.project, join(box.root, 'missing')]).map(({ path }) => path)).toEqual([file]);
});
