import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../../config/durations.ts';
import { projectFolder } from '../../../config/project.ts';
import { readFileUsage } from '../../../lessons/curation/file-usage.ts';
import { claimCurationTurn } from '../../../lessons/curation/offer-clock.ts';
import { contentHash } from '../../../lessons/file/lesson.ts';
import { listSessionFolders } from '../../../store/sessions.ts';
import { edit, success } from '../../support/claude-payloads.ts';
import { gateBox } from '../../support/gate.ts';
import { inProcess } from '../../support/in-process.ts';
import { memoryFolderOf } from '../../support/memory.ts';
import { repository } from '../../support/sandbox.ts';

const THEN = Date.parse('2026-06-01T09:00:00Z');
const fixture = (name) => readFileSync(join(repository, 'test/fixtures/formats/v1', name), 'utf8');

test("a skill's use and the curation clock of format 1 open whole", async () => {
  const { workspace, home, write } = await gateBox();
  const [pathHash] = Object.keys(JSON.parse(fixture('file-usage.json')).data);
  write(join(home, 'file-usage.json'), fixture('file-usage.json').replace(pathHash, contentHash('SKILL.md')));
  expect(readFileUsage(workspace, 'SKILL.md')).toEqual({ uses: 1, lastUsedAt: THEN });

  write(join(projectFolder(home, workspace.project), 'curation.json'), fixture('curation.json'));
  expect([6, 7].map((days) => claimCurationTurn({ ...workspace, now: THEN + days * DAY }))).toEqual([false, true]);
});

test('a session that format 1 says was told about the index is not told again', async () => {
  const box = await gateBox();
  const send = inProcess(box);
  await send(success('make'));
  box.write(join(listSessionFolders(box.home)[0], 'index-edit.json'), fixture('index-edit.json'));
  const line = 'x'.repeat(500);
  const bloat = edit(box.write(join(memoryFolderOf(box), 'MEMORY.md'), line), '', line);
  expect(await send(bloat)).toBeUndefined();
  expect(await send({ ...bloat, session_id: 'another' })).toBeDefined();
});
