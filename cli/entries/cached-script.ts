import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { Script } from 'node:vm';

export function cacheFileOf(bundle: string): string {
  return bundle.replace(/\.cjs$/, '.cache');
}

/**
 * Runs a CommonJS bundle from the bytecode that the build saved, since compiling it is most of a hook's time.
 * V8 refuses the bytecode of another Node version, and then compiles the source as usual.
 */
export function runCached(bundle: string, load: NodeJS.Require): Script {
  const cache = cacheFileOf(bundle);
  const script = new Script(`(function (require, __dirname) {${readFileSync(bundle, 'latin1')}\n})`, {
    filename: basename(bundle),
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  script.runInThisContext()(load, dirname(bundle));
  return script;
}
