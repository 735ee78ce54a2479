import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import manifest from '../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

declare const BUNDLE_FOLDER: string | undefined;

/** The folder of the running bundles; when run from source, the checkout's `dist`. */
export function runtimeFolder(): string {
  return typeof BUNDLE_FOLDER === 'string' ? BUNDLE_FOLDER : fileURLToPath(new URL('../dist', import.meta.url));
}

/** The program's file inside a runtime folder. */
export const ENTRY_FILE = 'unloop.cjs';

/** Set for a hook that is to save its bytecode when it ends. */
export const SAVE_BYTECODE = 'UNLOOP_SAVE_BYTECODE';

/**
 * Where the running Node keeps the bytecode of one of the hook's files. V8's own check does not tell builds of Node
 * apart: it takes the bytecode of 20.20 in 20.19, where that crashes the process or quietly does nothing.
 */
export function bytecodeFile(file: string): string {
  const { version, platform, arch, execPath } = process;
  const build = [version, platform, arch, statSync(execPath, { throwIfNoEntry: false })?.size].join('-');
  return `${file.slice(0, -'.cjs'.length)}.${build}.cache`;
}
