import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type OutputChunk, type OutputOptions, type Plugin, build as rolldown } from 'rolldown';
import { WRAPPER } from '../../cli/entries/cached-script.ts';
import { ENTRY_FILE } from '../../config/runtime.ts';
import { saveBytecode } from '../../setup/bytecode.ts';
import { asciiOnly, withLiteralDefaults, withoutRegistrations } from './plugins.ts';

const ROOT = resolve(import.meta.dirname, '../..');
const DIST = join(ROOT, 'dist');

interface Bundle {
  input: string;
  plugins?: Plugin[];
  output?: OutputOptions;
  /** Code that gives the folder of the bundles. */
  folder?: string;
}

/** What the source imports on demand gets a file of its own, in a folder named after the bundle. */
function split(name: string): OutputOptions {
  return {
    minify: true,
    comments: false,
    codeSplitting: { groups: [{ name, tags: ['$initial'] }] },
    chunkFileNames: `${name}/[name].cjs`,
  };
}

const BUNDLES: Record<string, Bundle> = {
  unloop: { input: 'cli/entries/unloop.ts', output: { banner: '#!/usr/bin/env node' } },
  hook: {
    input: 'cli/entries/hook.ts',
    plugins: [withoutRegistrations, withLiteralDefaults, asciiOnly],
    output: { ...split('hook'), postBanner: WRAPPER[0], postFooter: WRAPPER[1] },
    folder: 'bundleFolder',
  },
  serve: {
    input: 'cli/entries/serve.ts',
    plugins: [withoutRegistrations, withLiteralDefaults, asciiOnly],
    output: split('serve'),
  },
  cli: { input: 'cli/entries/cli.ts' },
  library: { input: 'library/index.ts', output: { format: 'esm', entryFileNames: 'library/index.js' } },
  'opencode-plugin': { input: 'agents/opencode/plugin/index.ts' },
  'opencode-stand-in': { input: 'cli/entries/opencode-stand-in.ts' },
};

/** Writes the bundles into an emptied `dist`, and returns the source files that went into them. */
export async function writeBundles(): Promise<string[]> {
  mkdirSync(DIST, { recursive: true });
  for (const name of readdirSync(DIST)) rmSync(join(DIST, name), { recursive: true });
  const chunks = await Promise.all(Object.entries(BUNDLES).map(([name, bundle]) => writeBundle(name, bundle)));
  if (existsSync(join(ROOT, 'skills'))) cpSync(join(ROOT, 'skills'), join(DIST, 'skills'), { recursive: true });
  cpSync(join(ROOT, 'library/api.d.ts'), join(DIST, 'library/index.d.ts'));
  await saveBytecode(process.execPath, DIST);
  chmodSync(join(DIST, ENTRY_FILE), 0o755);
  return chunks.flat().flatMap(({ moduleIds }) => moduleIds);
}

async function writeBundle(name: string, bundle: Bundle): Promise<OutputChunk[]> {
  const { input, plugins, output, folder = '__dirname' } = bundle;
  const written = await rolldown({
    cwd: ROOT,
    input,
    plugins,
    // Otherwise an entry that exports something becomes a stub, and one more file to load.
    preserveEntrySignatures: 'allow-extension',
    treeshake: { moduleSideEffects: [{ external: true, sideEffects: false }] },
    platform: 'node',
    // jsonc-parser's CommonJS build hides its requires from bundlers.
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    transform: {
      target: 'node20.19',
      define: { BUNDLE_FOLDER: folder, 'import.meta.url': 'undefined' },
    },
    // CommonJS starts faster than ESM, and a hook starts on every tool call.
    output: { dir: DIST, entryFileNames: `${name}.cjs`, format: 'cjs', strict: true, codeSplitting: false, ...output },
  });
  return written.output.filter((file) => file.type === 'chunk');
}
