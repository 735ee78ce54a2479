import { rmSync, statSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { contextOf, failure } from '../support/claude-payloads.ts';
import { repository, sandbox } from '../support/sandbox.ts';
import { copyCheckout, serveDependencies } from './checkout.ts';

const MAX_TARBALL_BYTES = 2_000_000;

/** A user with a copy of the sources, and an npm whose prefix and cache are in the sandbox. */
function npmUser() {
  const box = sandbox();
  const source = join(box.root, 'source');
  const prefix = join(box.root, 'prefix');
  copyCheckout(source);
  const env = {
    ...box.env,
    PATH: [join(prefix, 'bin'), prefix, box.env.PATH].join(delimiter),
    npm_config_prefix: prefix,
    npm_config_cache: join(box.root, 'cache'),
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  };
  return { ...box, source, prefix, run: execa({ cwd: box.project, env, extendEnv: false }) };
}

/** Installs the hooks, takes the package away, and calls the hook as it is registered. */
async function noteAfterInstall({ run, source, prefix, project, userHome, read }) {
  rmSync(source, { recursive: true });
  await run`unloop install --with-hooks --agent claude --transport command --yes`;
  rmSync(prefix, { recursive: true });
  const [hook] = JSON.parse(read(join(userHome, '.claude/settings.json'))).hooks.PostToolUseFailure[0].hooks;
  const fail = () => {
    const input = JSON.stringify({ session_id: 's', cwd: project, ...failure('make', 'make: *** No targets.  Stop.') });
    return run(hook.command, hook.args ?? [], { input, shell: !hook.args });
  };
  await fail();
  return contextOf(JSON.parse((await fail()).stdout));
}

/** Runs the manual's example in a project that depends on the tarball, after checking it against the shipped types. */
async function outputOfExample({ run, read, write }, tarball) {
  const [, example] = /```ts\n(.*?)```/s.exec(read(join(repository, 'docs/library.md')));
  write('package.json', '{ "type": "module" }');
  write('example.ts', `${example}// @ts-expect-error\nconst wrong = () => detector.hear(1);\n`);
  await run`npm install --offline ${tarball}`;
  const tsc = join(repository, 'node_modules/typescript/bin/tsc');
  await run`node ${tsc} --strict --module nodenext example.ts`;
  return (await run`node example.js`).stdout;
}

test('the tarball is small, installs offline, serves as a library, and its hooks give a reminder', async () => {
  const me = npmUser();
  symlinkSync(join(repository, 'node_modules'), join(me.source, 'node_modules'), 'junction');
  const { stdout } = await me.run({ cwd: me.source })`npm pack --offline --json --pack-destination ${me.root}`;
  const [{ filename, files }] = JSON.parse(stdout);
  const paths = files.map(({ path }) => path);
  expect(paths).toEqual(
    expect.arrayContaining([
      '.claude-plugin/marketplace.json',
      'LICENSE',
      'dist/.claude-plugin/plugin.json',
      'dist/.codex-plugin/plugin.json',
      'dist/THIRD-PARTY-NOTICES.txt',
      'dist/config.schema.json',
      'docs/for-agents.md',
    ]),
  );
  expect(paths.filter((path) => path.endsWith('.ts'))).toEqual(['dist/library/index.d.ts']);
  expect(statSync(join(me.root, filename)).size).toBeLessThan(MAX_TARBALL_BYTES);

  expect(await outputOfExample(me, join(me.root, filename))).toMatch(/^blind-repeat: Observed: [^\n]+$/);

  await me.run`npm install --global --offline ${join(me.root, filename)}`;
  expect(await noteAfterInstall(me)).toMatch(/^\[unloop\] .*different hypothesis/s);
});

test('a global install from a git URL builds itself, and its hooks give a reminder', async () => {
  const me = npmUser();
  const registry = await serveDependencies(me.source);
  const inSource = me.run({ cwd: me.source });
  await inSource`git init -q`;
  await inSource`git add -A`;
  await inSource`git -c user.name=test -c user.email=test@example.com commit -qm all`;

  const url = `git+${pathToFileURL(me.source)}`;
  await me.run({ env: { npm_config_registry: registry } })`npm install --global --install-links ${url}`;
  expect(await noteAfterInstall(me)).toMatch(/^\[unloop\] .*different hypothesis/s);
});
