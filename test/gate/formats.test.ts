import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectFolder } from '../../config/project.ts';
import { listArchived } from '../../gate/archive.ts';
import { openBackup } from '../../gate/backup.ts';
import { filesWritten, readHistory } from '../../gate/history.ts';
import { openInbox } from '../../gate/inbox.ts';
import { openRejected } from '../../gate/rejected.ts';
import { recoverInterrupted } from '../../gate/transaction.ts';
import { sessionsCounted } from '../../lessons/capture/ledger.ts';
import { unreadSessions } from '../../lessons/capture/unread.ts';
import { gateBox } from '../support/gate.ts';
import { repository } from '../support/sandbox.ts';

const textOf = (name) => readFileSync(join(repository, 'test/fixtures/formats/v1', `${name}.json`), 'utf8');
const dataOf = (name) => JSON.parse(textOf(name)).data;

test("the gate's first stored formats open whole", async () => {
  const { home, write, workspace } = await gateBox();
  write(join(home, 'gate/inbox.json'), textOf('inbox'));
  write(join(home, 'gate/history.json'), textOf('history'));
  write(join(home, 'gate/backups/0000aaaa.json'), textOf('backup'));
  write(join(home, 'archive/0000bbbb/label.json'), textOf('archive-label'));
  write(join(home, 'archive/0000bbbb/git-author-identity-unknown.md'), '');
  write(join(home, 'gate/rejected.json'), textOf('rejected'));
  expect(openInbox(home).read()).toEqual(dataOf('inbox'));
  expect(openRejected(workspace).read()).toEqual(dataOf('rejected'));
  expect({ entries: readHistory(home), written: filesWritten(workspace) }).toEqual(dataOf('history'));
  expect(openBackup(home, '0000aaaa').read()).toEqual(dataOf('backup'));
  const { label } = dataOf('archive-label');
  expect(listArchived({ ...workspace, project: { id: label.project } })).toMatchObject([label]);
});

test("capture's first stored formats open whole", async () => {
  const { home, write, workspace } = await gateBox();
  for (const name of ['ledger', 'undrafted']) {
    write(join(projectFolder(home, workspace.project), `${name}.json`), textOf(name));
  }
  expect(sessionsCounted(workspace, dataOf('ledger').obstacles[0].id)).toHaveLength(2);
  const [{ session, transcript, transcriptBytes, proof }] = dataOf('undrafted').recoveries;
  expect(unreadSessions(workspace)).toMatchObject([{ session, transcript, from: transcriptBytes, until: proof }]);
});

test.for([
  [false, 'rolled back', 1, 0],
  [true, 'finished', 0, 1],
])('a journal left with isCommitted: %s is %s', async ([isCommitted, outcome, pending, applied]) => {
  const { home, write } = await gateBox();
  write(join(home, 'gate/inbox.json'), textOf('inbox'));
  write(
    join(home, 'gate/journal.json'),
    textOf('journal').replace('"isCommitted":false', `"isCommitted":${isCommitted}`),
  );
  expect(recoverInterrupted(home)).toEqual({ title: dataOf('journal').open.applied.title, outcome });
  expect([openInbox(home).read().proposals.length, readHistory(home).length]).toEqual([pending, applied]);
  expect(recoverInterrupted(home)).toBeUndefined();
});
