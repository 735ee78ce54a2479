import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { failed, ran } from '../../../scripts/sample/session.ts';
import { playSession } from '../../support/capture.ts';
import { git } from '../../support/checkouts.ts';
import { contextOf, failure } from '../../support/claude-payloads.ts';
import { sandbox } from '../../support/sandbox.ts';

const ERROR = "Error: Cannot find module './dist/app.cjs'";
const FAILS = failed('node check.cjs', ERROR, 1);

/** An agent meets the failure twice, and gets past it. */
async function solve(user) {
  const { send } = await playSession(user, [FAILS, FAILS, ran('npm run build'), ran('node check.cjs', 'ok')]);
  await send({ hook_event_name: 'Stop' });
  return (await user.json(['pending'])).proposals;
}

test("one user's failure becomes the other's recall, through a bare remote", async () => {
  const [author, teammate] = [sandbox(), sandbox()];
  const remote = join(author.root, 'remote.git');
  git(author, author.root, 'init', '--bare', remote);

  const [draft] = await solve(author);
  await author.run(['approve', draft.id, '--yes'], { reject: true });
  const [{ name }] = await author.json(['lessons', 'list']);
  await author.run(['lessons', 'share', name, '--yes'], { reject: true });
  git(author, author.project, 'add', '.unloop/lessons');
  git(author, author.project, 'commit', '-m', 'Share a lesson');
  git(author, author.project, 'push', remote, 'HEAD');

  rmSync(teammate.project, { recursive: true });
  git(teammate, teammate.root, 'clone', remote, teammate.project);
  expect((await teammate.run(['lessons', 'lint'], { reject: true })).stdout).toBe('1 file checked, 0 findings.');
  const meet = (session_id) => teammate.hook({ ...failure('node check.cjs', ERROR), session_id });
  const untrusted = await meet('before');
  expect(untrusted.systemMessage).toContain(`unloop lessons trust ${name}`);
  expect(contextOf(untrusted)).toBeUndefined();
  expect(await solve(teammate)).toEqual([]);

  await teammate.run(['lessons', 'trust', name, '--yes'], { reject: true });
  expect(contextOf(await meet('after'))).toMatch(/Known failure.*team.*npm run build/s);
});
