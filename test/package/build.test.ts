import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { defaultConfig } from '../../config/defaults.ts';
import { configSchema } from '../../config/schema.ts';
import { withReference } from '../../scripts/package/config-reference.ts';
import { user } from '../setup/user.ts';
import { repository } from '../support/sandbox.ts';

const read = (path) => readFileSync(join(repository, path), 'utf8');

test('the settings reference is current; `npm run docs:config` writes it afresh', () => {
  expect(read('docs/config.md')).toBe(withReference(read('docs/config.md')));
});

test.for([
  [{}, true],
  [defaultConfig, true],
  [parse(/```jsonc\n(.*?)```/s.exec(read('docs/config.md'))[1]), true],
  [{ detection: { polling: { minutes: 0 } } }, true],
  [{ mode: 'deny' }, false],
  [{ detection: { stallAttempt: 3 } }, false],
  [{ window: { maxCalls: 4.5 } }, false],
  [{ reviewer: { model: '--help' } }, false],
])('the shipped schema and the loader agree on config %#', ([config, isValid]) => {
  const validate = new AjvJsonSchemaValidator().getValidator(JSON.parse(read('dist/config.schema.json')));
  expect([validate(config).valid, configSchema.safeParse(config).success]).toEqual([isValid, isValid]);
});

test('every package that a bundle names has its licence in the notices', () => {
  const bundles = readdirSync(join(repository, 'dist')).filter((name) => name.endsWith('.cjs'));
  const paths = bundles.flatMap((name) => read(`dist/${name}`).match(/(?<=^\/\/ )node_modules\/\S+/gm) ?? []);
  const named = new Set(paths.map((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)[1]));
  const notices = read('dist/THIRD-PARTY-NOTICES.txt');
  expect(named).toContain('zod');
  expect([...named].filter((name) => !notices.includes(`\n${name} `))).toEqual([]);
  expect(notices).toContain(read('node_modules/zod/LICENSE').trim());
  expect(notices).not.toContain('\nvitest ');
});

test("an installed runtime has the notices and none of the plugin's files, and the schema is beside the config", async () => {
  const me = user();
  const { runtime } = await me.install();
  const names = readdirSync(runtime.folder);
  expect(names).toContain('THIRD-PARTY-NOTICES.txt');
  expect(names.filter((name) => /^\.|plugin$/.test(name))).toEqual([]);
  expect(me.text('.unloop/config.schema.json')).toBe(read('dist/config.schema.json'));
});

// npm silently skips an optional package whose `engines` it does not meet. rolldown's ask for Node 22.12, and yet work
// on the releases before it. After an upgrade of rolldown, take the field out of the lock file again.
test("the lock file lets npm install the bundler's native part on every Node that unloop supports", () => {
  const natives = Object.entries(JSON.parse(read('package-lock.json')).packages).filter(([path]) =>
    path.includes('@rolldown/binding-'),
  );
  expect(natives.length).toBeGreaterThan(0);
  expect(natives.filter(([, { engines }]) => engines).map(([path]) => path)).toEqual([]);
});
