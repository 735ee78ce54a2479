import { expect, onTestFinished, test, vi } from 'vitest';
import { offerScan } from '../../cli/scan.ts';
import * as terminal from '../../cli/terminal.ts';
import { openWorkspace } from '../../config/workspace.ts';
import { waitingProposals } from '../../gate/inbox.ts';
import { listLessons } from '../../lessons/file/library.ts';
import { missingClient, missingGitIdentity, missingPytest, stoppedDatabase } from '../../scripts/sample/stories.ts';
import { filesUnder, sandbox } from '../support/sandbox.ts';
import { saveSession } from '../support/transcripts.ts';

vi.mock('../../cli/terminal.ts', { spy: true });

/** The install's offer, to a user at a terminal who gives `answer` and then says yes to the second lesson alone. */
async function offer(box, answer) {
  vi.clearAllMocks();
  terminal.isInteractive.mockReturnValue(true);
  terminal.ask.mockResolvedValue(answer);
  terminal.confirm.mockImplementation(async () => terminal.confirm.mock.calls.length === 2);
  const screen = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  onTestFinished(() => screen.mockRestore());
  const workspace = await openWorkspace(box.host, box.project);
  await offerScan(workspace);
  return workspace;
}

test('the three most needed lessons are offered, and only a yes saves one', async () => {
  const box = sandbox();
  const stories = [missingGitIdentity, missingPytest, missingClient, stoppedDatabase];
  for (const count of [4, 4, 3, 2, 1])
    saveSession(
      box,
      stories.slice(0, count).flatMap((story) => story()),
    );
  const workspace = await offer(box, '');
  expect(terminal.confirm).toHaveBeenCalledTimes(3);
  expect(listLessons(workspace).lessons).toMatchObject([{ fix: expect.stringContaining('through `uv run`') }]);
  expect(waitingProposals(workspace)).toEqual([]);
});

test.each(['n', undefined])('the answer %s leaves everything as it was', async (answer) => {
  const box = sandbox();
  const { file } = saveSession(box, missingPytest());
  await offer(box, answer);
  expect(filesUnder(box.userHome)).toEqual([file]);
});

test('a user with no transcripts is not asked', async () => {
  await offer(sandbox(), '');
  expect(terminal.ask).not.toHaveBeenCalled();
});
