import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

/** The build puts each of the hook's files between these, which spares every start a copy of its text. */
export const WRAPPER = ['(function (exports, require, bundleFolder) {', '})'] as const;

export function cacheFileOf(file: string): string {
  return `${file.slice(0, -'.cjs'.length)}.cache`;
}

/**
 * Tells one build of Node from another. V8's own check does not: it takes the bytecode of Node 20.20 in 20.19, where
 * that crashes the process or quietly does nothing.
 */
export function nodeBuild(): string {
  const { version, versions, platform, arch, execPath } = process;
  return [version, versions.v8, platform, arch, statSync(execPath, { throwIfNoEntry: false })?.size].join(' ');
}

/**
 * Runs the hook's bundle, from its saved bytecode if this very Node saved it, since compiling is most of a hook's
 * time. Returns the scripts by file, to which those that the bundle requires later are added.
 */
export function runCached(bundle: string, load: NodeJS.Require, savedBy: string): Map<string, Script> {
  const usesCaches = savedBy === nodeBuild();
  const scripts = new Map<string, Script>();
  const exportsOf = new Map<string, object>();
  const run = (file: string): object => {
    const known = exportsOf.get(file);
    if (known) return known;
    const [script, exports] = [compile(file, usesCaches), {}];
    scripts.set(file, script);
    exportsOf.set(file, exports);
    const require = (id: string): object => (id.startsWith('.') ? run(join(dirname(file), id)) : load(id));
    script.runInThisContext()(exports, require, dirname(bundle));
    return exports;
  };
  run(bundle);
  return scripts;
}

function compile(file: string, usesCache: boolean): Script {
  const cache = cacheFileOf(file);
  const cachedData = usesCache && existsSync(cache) ? readFileSync(cache) : undefined;
  return new Script(readFileSync(file, 'latin1'), { cachedData });
}
