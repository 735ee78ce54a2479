import { realpathSync } from 'node:fs';
import { build as bundle } from './bundle.ts';

/** Makes all of `dist`. */
export async function build(): Promise<void> {
  await bundle();
}

if (realpathSync(process.argv[1] ?? '.') === import.meta.filename) await build();
