import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { SCHEMA_FILE } from '../setup/runtime.ts';
import { writeBundles } from './bundle/write.ts';
import { configJsonSchema } from './package/config-schema.ts';
import { thirdPartyNotices } from './package/notices.ts';
import { pluginFiles } from './package/plugins.ts';

const ROOT = resolve(import.meta.dirname, '..');
const DIST = join(ROOT, 'dist');

/** Makes all of `dist`: the bundles, and then what a package needs beside them. */
export async function build(): Promise<void> {
  const notices = thirdPartyNotices(await writeBundles());
  const files = { 'THIRD-PARTY-NOTICES.txt': notices, [SCHEMA_FILE]: configJsonSchema(), ...pluginFiles(DIST) };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(DIST, path)), { recursive: true });
    writeFileSync(join(DIST, path), typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
}

if (realpathSync(process.argv[1] ?? '.') === import.meta.filename) await build();
