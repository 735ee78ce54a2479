import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type BuildOptions, build as esbuild, type Plugin } from 'esbuild';
import { defaultConfig } from '../config/defaults.ts';
import { ENTRY_FILE } from '../config/runtime.ts';
import { writeCodeCache } from './code-cache.ts';

const ROOT = resolve(import.meta.dirname, '..');
const DIST = join(ROOT, 'dist');

/** Hooks never install anything, so their bundles leave out each agent's registration and its parsers. */
const withoutRegistrations: Plugin = {
  name: 'without-registrations',
  setup(build) {
    build.onResolve({ filter: /^\.\/registration\.ts$/ }, ({ path, kind }) =>
      kind === 'dynamic-import' ? { path, external: true } : undefined,
    );
  },
};

const withLiteralDefaults: Plugin = {
  name: 'with-literal-defaults',
  setup(build) {
    const contents = `export const defaultConfig = ${JSON.stringify(defaultConfig)};`;
    build.onLoad({ filter: /[\\/]config[\\/]defaults\.ts$/ }, () => ({ contents }));
  },
};

// CommonJS starts faster than ESM, and a hook starts on every tool call.
const common: BuildOptions = {
  absWorkingDir: ROOT,
  outdir: DIST,
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20.19',
  // jsonc-parser's CommonJS build hides its requires from bundlers.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  define: { BUNDLE_FOLDER: '__dirname', 'import.meta.url': 'undefined' },
  logLevel: 'warning',
};

export async function build(): Promise<void> {
  mkdirSync(DIST, { recursive: true });
  for (const name of readdirSync(DIST)) rmSync(join(DIST, name), { recursive: true });
  await Promise.all([
    esbuild({ ...common, entryPoints: ['cli/entries/unloop.ts'], banner: { js: '#!/usr/bin/env node' } }),
    esbuild({
      ...common,
      entryPoints: ['cli/entries/hook.ts', 'cli/entries/serve.ts'],
      plugins: [withoutRegistrations, withLiteralDefaults],
      minify: true,
    }),
    esbuild({ ...common, entryPoints: ['cli/entries/cli.ts'] }),
    esbuild({ ...common, entryPoints: { 'opencode-plugin': 'agents/opencode/plugin.ts' } }),
  ]);
  if (existsSync(join(ROOT, 'skills'))) cpSync(join(ROOT, 'skills'), join(DIST, 'skills'), { recursive: true });
  writeCodeCache(join(DIST, 'hook.cjs'));
  chmodSync(join(DIST, ENTRY_FILE), 0o755);
}
