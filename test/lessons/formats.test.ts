import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectFolder } from '../../config/project.ts';
import { openRecallState } from '../../hooks/steps/recall/state.ts';
import { trustedHashes } from '../../lessons/file/trust.ts';
import { openCatalog } from '../../lessons/recall/catalog.ts';
import { readUsage } from '../../lessons/recall/usage.ts';
import { workspaceOf } from '../support/lessons.ts';
import { filesUnder, repository, sandbox } from '../support/sandbox.ts';

test('lessons, usage, trust and recall state of format 1 open whole', async () => {
  const box = sandbox();
  const workspace = await workspaceOf(box);
  const folder = projectFolder(box.home, workspace.project);
  const place = (fixture, path) =>
    readFileSync(
      box.write(join(folder, path), readFileSync(join(repository, 'test/fixtures/formats/v1', fixture))),
      'utf8',
    );
  const dataOf = (fixture, path) => JSON.parse(place(fixture, path)).data;

  for (const fixture of ['lesson-usage.json', 'lesson-usage-with-answers.json']) {
    const usage = dataOf(fixture, 'usage/project-some.json');
    expect(readUsage(workspace, { home: 'project', name: 'some' })).toEqual(usage);
  }
  const { accepted } = dataOf('trust.json', 'trust.json');
  expect([...trustedHashes(workspace)]).toEqual(accepted);
  const state = dataOf('recall.json', 'recall.json');
  expect(openRecallState(folder).read()).toEqual(state);

  place('lesson.md', 'lessons/jest-needs-babel-env.md');
  const { rows } = dataOf('lesson-index.json', 'cache/project-lessons.json');
  expect((await openCatalog(workspace)).entries).toMatchObject([rows[0][3]]);
  const keywords = dataOf('lesson-keywords.json', 'cache/project-keywords.json');
  const unmatched = [{ output: 'nothing known' }];
  // The stored hash is of other files, so the keywords rule nothing out.
  expect((await openCatalog(workspace, unmatched)).entries).toHaveLength(1);
  expect(JSON.parse(box.read(join(folder, 'cache/project-keywords.json'))).data.errors).toEqual(keywords.errors);
  expect(filesUnder(folder).filter((file) => file.endsWith('.corrupt'))).toEqual([]);
});
