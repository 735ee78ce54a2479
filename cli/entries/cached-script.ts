import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { bytecodeFile, SAVE_BYTECODE } from '../../config/index.ts';
import { writeAtomically } from '../../store/index.ts';

/** The build puts each of the hook's files between these, which spares every start a copy of its text. */
export const WRAPPER = ['(function (exports, require, bundleFolder) {', '})'] as const;

/** A package is often installed by one user and run by another. */
const READABLE = 0o644;

/** Loads the hook's bundle, from the bytecode that this very Node saved, since compiling is most of a hook's time. */
export function loadCached(bundle: string, load: NodeJS.Require): object {
  const exportsOf = new Map<string, object>();
  const run = (file: string): object => {
    const known = exportsOf.get(file);
    if (known) return known;
    const exports = {};
    exportsOf.set(file, exports);
    const require = (id: string): object => (id.startsWith('.') ? run(join(dirname(file), id)) : load(id));
    compile(file).runInThisContext()(exports, require, dirname(bundle));
    return exports;
  };
  return run(bundle);
}

function compile(file: string): Script {
  const cache = bytecodeFile(file);
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(readFileSync(file, 'latin1'), { cachedData });
  if (process.env[SAVE_BYTECODE])
    process.on('exit', () => writeAtomically(cache, script.createCachedData(), { mode: READABLE }));
  return script;
}
