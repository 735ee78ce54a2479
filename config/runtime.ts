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
