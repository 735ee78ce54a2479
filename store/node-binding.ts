type Stat = (path: string, isBigInt: false, request: undefined, throwsIfAbsent: false) => Float64Array | undefined;

interface Bindings {
  pipe_wrap: {
    Pipe: new (type: number) => { open(fd: number): number };
    constants: { SOCKET: number };
  };
  v8: { setFlagsFromString(flags: string): void };
  crypto: {
    Hash: new (algorithm: string, outputLength: undefined, cacheId: number, cache: object) => NativeHash;
    Hmac: new () => NativeHash & { init(algorithm: string, key: Buffer): void };
  };
  fs: { stat: Stat; lstat: Stat };
}

export interface NativeHash {
  update(data: Buffer): boolean;
  digest(encoding: string): string;
}

/** The first and last minor release of each line in which these were tried. Node 24 has no `v8` or `crypto`. */
const TRIED: Record<string, [first: number, last: number]> = { 20: [19, 20], 22: [11, 22], 24: [3, 16] };

/** A wrong call to a binding aborts the process, so a release that may have changed one gets none. */
function hasKnownBindings(): boolean {
  const [major = '', minor] = process.versions.node.split('.');
  const range = TRIED[major];
  return range !== undefined && Number(minor) >= range[0] && Number(minor) <= range[1];
}

/**
 * The native half of one of Node's modules, without the JavaScript that costs a hook milliseconds. The way in is
 * deprecated, so each caller has a public route for when this gives nothing.
 */
export function nodeBinding<Name extends keyof Bindings>(name: Name): Bindings[Name] | undefined {
  if (!hasKnownBindings()) return undefined;
  try {
    // Its warning would reach the agent, and under `--throw-deprecation` end the hook.
    process.noDeprecation = true;
    return (process as unknown as { binding(name: Name): Bindings[Name] }).binding(name);
  } catch {
    return undefined;
  }
}
