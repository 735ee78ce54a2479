import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contextOf, failure } from '../support/claude-payloads.ts';
import { sandbox } from '../support/sandbox.ts';
import { startService } from '../support/service.ts';

const fails = () => failure(`./check ${'a'.repeat(5000)}`, 'error: column owner_id is missing');

/** Each repository below would keep this from ever ending, if it were read without care. */
async function expectAtWork(box) {
  await box.hook(fails());
  const service = await startService(box);
  expect(contextOf(await service.hook(fails()))).toContain('[unloop] Observed');
  const { tools } = (await service.request('tools/list', {})).result;
  const search = tools.find(({ name }) => name.includes('search'));
  expect((await service.call(search.name, { query: 'owner_id' })).isError).toBeFalsy();
  service.child.stdin.end();
  expect(await service.exited).toEqual([0, null]);
}

test('globs made to backtrack stall neither a hook nor the service', async () => {
  const box = sandbox();
  const ignore = {
    tools: [`${'{,}'.repeat(40)}z`],
    paths: [`${'[a-z/]+'.repeat(20)}Z`, `${'{?,?,}'.repeat(30)}Z`],
    commands: [`${'*a'.repeat(90)}*z`],
  };
  box.write('.unloop/config.json', JSON.stringify({ ignore }));
  await expectAtWork(box);
});

test("nor does a trusted lesson's trigger", async () => {
  const box = sandbox();
  const when = JSON.stringify({ commands: [`${'*a'.repeat(200)}*c*`], errors: ['column owner_id is missing'] });
  box.write('.unloop/lessons/slow.md', `---\nwhen: ${when}\n---\n## Fix\nRun \`make\`.\n## Evidence\nIt passed.\n`);
  await box.run(['lessons', 'trust', '--yes'], { reject: true });
  await expectAtWork(box);
});

test('nor do untrusted lessons that are slow to parse', async () => {
  const box = sandbox();
  const keys = Array.from({ length: 9000 }, (_, n) => `k${n.toString(36)}:\n`).join('');
  for (let n = 0; n < 300; n++) box.write(`.unloop/lessons/${n}.md`, `---\n${keys}---\n`);
  await expectAtWork(box);
});

test.skipIf(!existsSync('/proc/self/pagemap'))('nor does a config that links to an endless file', async () => {
  const box = sandbox();
  mkdirSync(join(box.project, '.unloop'));
  symlinkSync('/proc/self/pagemap', join(box.project, '.unloop/config.json'));
  await expectAtWork(box);
});
