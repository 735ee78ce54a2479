import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../config/workspace.ts';
import { openActivity } from '../../hooks/activity.ts';
import { openMutes } from '../../hooks/mutes.ts';
import { openSession } from '../../hooks/session.ts';
import { errorLogFile, readErrorLog } from '../../store/error-log.ts';
import { openDigester } from '../../store/key.ts';
import { repository, sandbox } from '../support/sandbox.ts';

const stored = (name) => readFileSync(join(repository, 'test/fixtures/formats/v1', name), 'utf8');

test.each([
  ['session.json', ({ home }) => openSession(home)],
  ['session-with-job.json', ({ home }) => openSession(home)],
  ['activity.json', ({ home }) => openActivity(home)],
  ['activity-with-loops.json', ({ home }) => openActivity(home)],
  ['mutes.json', openMutes],
])('%s opens whole', async (name, open) => {
  const box = sandbox();
  const document = open(await openWorkspace(box.host, box.project));
  box.write(document.file, stored(name));
  expect(document.read()).toEqual(JSON.parse(stored(name)).data);
});

test('a stored key gives the digests that it always gave', () => {
  const box = sandbox();
  box.write(join(box.home, 'key.json'), stored('key.json'));
  expect(openDigester(box.home)('npm test')).toBe('3HoXXaO22MxK');
});

test('the error log opens whole', () => {
  const box = sandbox();
  box.write(errorLogFile(box.home), stored('errors.log'));
  expect(readErrorLog(box.home)).toEqual([JSON.parse(stored('errors.log'))]);
});

test('a config with every key of this format is accepted as written', async () => {
  const box = sandbox();
  box.write(join(box.home, 'config.json'), stored('config.json'));
  expect(await openWorkspace(box.host, box.project)).toMatchObject({
    config: JSON.parse(stored('config.json')),
    configProblems: [],
  });
});
