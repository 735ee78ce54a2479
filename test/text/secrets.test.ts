import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { failed, ran } from '../../scripts/sample/session.ts';
import { findSecrets, redact } from '../../text/redact.ts';
import { playSession } from '../support/capture.ts';
import { reviewed } from '../support/reviewer.ts';
import { filesUnder, repository, sandbox } from '../support/sandbox.ts';
import { saveSession } from '../support/transcripts.ts';

/** Each made-up secret, with commands in which `§` stands for it. */
const places = JSON.parse(readFileSync(join(repository, 'test/fixtures/made-up-secrets.json'), 'utf8'));
const cases = Object.entries(places).flatMap(([secret, commands]) =>
  commands.map((command) => [command.replaceAll('§', () => secret), secret]),
);

function expectHidden(text, secrets) {
  // A lesson's name is made of an error's words, in lower case.
  const shown = text.toLowerCase();
  const ends = secrets.flatMap((secret) => [secret.slice(0, 6), secret.slice(-6)]);
  expect(ends.filter((end) => shown.includes(end.toLowerCase()))).toEqual([]);
}

test.for(cases)('%s keeps its secret, alone, in Markdown and in JSON', ([command, secret]) => {
  for (const text of [command, `It's done with \`${command}\`, they say.`, JSON.stringify({ command })]) {
    expectHidden(redact(text), [secret]);
    expect(findSecrets(redact(text))).toEqual([]);
  }
});

const SECRETS = ['swordfish', 'Zq7vK2mWx9Tb', '9f3c1a7be24d4c0a8b6e5d2f71c09a34', 'marzipan-Quokka'];
const UNSEAL = `curl -su me:${SECRETS[0]} \\\n  -H "x-shop: ${SECRETS[2]}" localhost:8200/unseal`;
const STUCK = failed(`./check ${SECRETS[1]}`, `Error: connect ECONNREFUSED 127.0.0.1:8200 for ${SECRETS[1]}`);
/** A draft holds only the step that fits the failure, so that step has a secret of its own. */
const START = `DB_PASSWORD=${SECRETS[3]} docker compose up -d`;
const STORY = [STUCK, STUCK, STUCK, ran(`${START} && ${UNSEAL}`), ran(STUCK.command, 'ok')];

test('none reaches the report, its page, the digest, a draft or a saved lesson', async () => {
  const box = sandbox();
  for (const _ of [1, 2, 3]) saveSession(box, STORY, { startsAt: Date.now() - 3_600_000, prompt: `Try ${UNSEAL}` });
  const printed = [];
  const run = async (...args) => printed.push((await box.run(args, { reject: true })).stdout);
  await run('scan', '--html', 'scan.html');
  await run('scan', '--json');
  await run('reflect');
  await run('reflect', '--json');
  await run('scan', '--propose');
  await run('pending', '--json');
  const inbox = box.read(join(box.home, 'gate/inbox.json'));
  await run('approve', (await box.json(['pending'])).proposals[0].id, '--yes');
  const lessons = filesUnder(box.home).filter((file) => /lessons.[^/\\]+\.md$/.test(file));
  for (const text of [printed[1], printed[2], box.read('scan.html')]) expect(text).toContain('[redacted]');
  for (const text of [inbox, box.read(lessons[0])]) expect(text).toContain('DB_PASSWORD=<secret> docker compose up');
  expectHidden([...printed, inbox, box.read('scan.html'), ...filesUnder(box.home).map(box.read)].join('\n'), SECRETS);
});

test("none reaches the reviewer's packet", async () => {
  const box = reviewed();
  await playSession(box, [ran(UNSEAL), STUCK, STUCK]);
  await box.settled();
  const [{ prompt }] = box.runs();
  expect(prompt).toContain('curl -su me:[redacted]');
  expectHidden(prompt, SECRETS);
});
