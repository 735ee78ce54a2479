import { chmodSync, mkdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shareSignIn } from '../../reviewer/backends/codex-sign-in.ts';
import { requireProgram } from '../../reviewer/backends/program.ts';
import { checkReviewer } from '../../reviewer/check.ts';
import { pickVariables } from '../../reviewer/sandbox.ts';
import { reviewed } from '../support/reviewer.ts';
import { sandbox } from '../support/sandbox.ts';

const onPosix = test.skipIf(process.platform === 'win32');

function program(box, path, body = '') {
  const file = box.write(join(box.root, path), `#!/bin/sh\n${body}\n`);
  chmodSync(file, 0o755);
  return file;
}

test('the check says what would be sent where, and sends nothing', async () => {
  const box = reviewed();
  const { ok, summary } = await checkReviewer(await box.workspace());
  expect(ok).toBe(true);
  expect(summary).toMatch(/prompts.*16 recent calls.*redacted.*standard input of .*node.*12 times a day.*prompt_only/);
  expect(box.runs()).toEqual([]);
});

onPosix.for([
  ['claude', '--tools --model --safe-mode-soon', /too old.* lacks --safe-mode/],
  ['codex', '--json --sandbox', /too old.* lacks --ephemeral/],
])('a %s that lacks a control is not used', async ([backend, help, message]) => {
  const box = reviewed();
  box.configure({ reviewer: { backend, program: program(box, 'old', `echo "${help}"`) } });
  box.env.CODEX_API_KEY = 'dummy';
  expect(await checkReviewer(await box.workspace())).toEqual({
    ok: false,
    summary: expect.stringMatching(message),
    remedy: expect.stringMatching(/^Upgrade/),
  });
});

test.for([
  ['no sign-in', '', /no sign-in/],
  [
    'a profile whose key is not set',
    'profile = "w"\nprofiles.w.model_provider = "p"\nmodel_providers.p.env_key = "P_KEY"',
    /P_KEY/,
  ],
  ['a config that does not parse', 'model_provider = ', /config.toml cannot be read/],
  ['a provider whose key is not set', 'model_provider = "p"\nmodel_providers.p.env_key = "P_KEY"', /P_KEY/],
])('Codex with %s is not used', async ([, toml, message]) => {
  const box = reviewed({}, { backend: 'codex', program: process.execPath });
  box.write(join(box.userHome, '.codex/config.toml'), toml);
  expect(await checkReviewer(await box.workspace())).toMatchObject({
    ok: false,
    summary: expect.stringMatching(message),
  });
});

onPosix("Codex's credentials are linked or passed in the environment, never copied", () => {
  const box = sandbox();
  const auth = box.write(join(box.userHome, '.codex/auth.json'), '{}');
  const provider =
    'base_url = "https://llm.example/v1"\nexperimental_bearer_token = "hush-1"\nhttp_headers.X-Key = "hush-2"';
  box.write(
    join(box.userHome, '.codex/config.toml'),
    `model_provider = "p"\nnotify = ["x"]\n[model_providers.p]\n${provider}`,
  );
  const privateHome = join(box.root, 'private');
  mkdirSync(privateHome);
  const { config, env } = shareSignIn(box.host, privateHome);
  expect(readlinkSync(join(privateHome, 'auth.json'))).toBe(auth);
  expect(JSON.stringify(config)).not.toMatch(/hush|notify/);
  const { env_key, env_http_headers } = config.model_providers.p;
  expect([env[env_key], env[env_http_headers['X-Key']]]).toEqual(['hush-1', 'hush-2']);
});

test('on Windows variables have no case, and a program is found by its ending', () => {
  const box = sandbox();
  const shim = program(box, 'npm/claude.CMD');
  program(box, 'npm/claude');
  const host = { ...box.host, platform: 'win32', env: { Path: `.;${join(box.root, 'npm')}`, Other: 'x' } };
  expect(Object.keys(pickVariables(host, ['PATH']))).toEqual(['Path']);
  expect(requireProgram('claude', host, 'reviewer.program')).toBe(shim);
});
