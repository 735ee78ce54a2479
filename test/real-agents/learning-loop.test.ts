import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { claude, codex, mcp, runSession, say, shell } from './harness/index.ts';

const CHECK = shell('node check.cjs');
const BUILD = shell('npm run build');
const ERROR = "Cannot find module './dist/app.cjs'";

/** A project whose check fails until it has been built, with unloop installed for both agents. */
async function unbuiltProject() {
  const box = sandbox();
  box.write('check.cjs', "require('./dist/app.cjs');\n");
  box.write('package.json', JSON.stringify({ scripts: { build: 'mkdir -p dist && touch dist/app.cjs' } }));
  for (const { id } of [claude, codex]) {
    await box.run(['install', '--with-hooks', '--agent', id, '--yes'], { reject: true });
  }
  return { ...box, proposals: async () => (await box.json(['pending'])).proposals };
}

test('what Claude Code solved in two sessions is handed to Codex with its first failure', async () => {
  const box = await unbuiltProject();
  const solve = async () => {
    const session = await runSession(claude, box, [CHECK, BUILD, CHECK, say('It works.')]);
    expect(session.requests[1].text).toContain(ERROR);
    rmSync(join(box.project, 'dist'), { recursive: true });
    return session;
  };
  await solve();
  expect(await box.proposals()).toEqual([]);

  const { requests, stdout } = await solve();
  expect(requests).toHaveLength(4);
  expect(JSON.parse(stdout.trim().split('\n').at(-1))).toMatchObject({ type: 'result', result: 'It works.' });
  const proposals = await box.proposals();
  expect(proposals).toMatchObject([{ origin: 'capture', proofSeen: true, changes: [{ action: 'NEW' }] }]);
  await box.run(['approve', proposals[0].id, '--yes'], { reject: true });

  const [brief, withFailure] = (await runSession(codex, box, [CHECK])).notes;
  expect(brief).toContain('npm run build');
  expect(withFailure).toContain('npm run build');
});

test("Codex's own recovery is drafted from its rollout", async () => {
  const box = await unbuiltProject();
  await runSession(codex, box, [CHECK, CHECK, BUILD, CHECK]);
  expect((await box.proposals())[0].changes[0].diff).toContain('Before `node check.cjs`, run `npm run build`.');
});

test.for([claude, codex])("a lesson by $name is marked as seen, and takes the draft's place", async (driver) => {
  const box = await unbuiltProject();
  const lesson = {
    name: 'build-before-checking',
    reason: 'It took two tries',
    description: 'The check needs a build',
    errors: [ERROR],
    fix: 'Run `npm run build` first.',
    evidence: 'The check then passed.',
  };
  await runSession(driver, box, [CHECK, CHECK, BUILD, CHECK, mcp('unloop', 'propose_change', lesson)]);
  expect(await box.proposals()).toMatchObject([{ origin: 'agent', proofSeen: true }]);
});
