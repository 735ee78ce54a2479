import { expandHome, findPrograms, type Host } from '../../config/index.ts';
import { BackendError } from '../problem.ts';
import { type Invocation, pickVariables, type Sandbox } from '../sandbox.ts';

const MAX_PROBE_BYTES = 16 * 1024 * 1024;

/** The program's absolute path. Relative ones are not followed, since they would lead into a repository. */
export function requireProgram(name: string, host: Host, setting: string): string {
  const [extensions = '.EXE;.CMD'] = Object.values(pickVariables(host, ['PATHEXT']));
  const [found] = findPrograms(host, expandHome(host, name), [...extensions.split(';'), '']);
  if (found) return found;
  throw new BackendError(`${name} was not found`, `Install it, or give its absolute path in ${setting}.`);
}

/** What a program says about itself; empty when it does not know the question. */
export async function probe(sandbox: Sandbox, invocation: Invocation): Promise<string> {
  const { stdout, exitCode } = await sandbox.run({ ...invocation, maxOutputBytes: MAX_PROBE_BYTES });
  return exitCode === 0 ? stdout : '';
}

/** Refuses a CLI whose own listing lacks one of the flags or features that confine it. */
export function requireControls(title: string, listing: string, controls: readonly string[]): void {
  const words = new Set(listing.split(/[^\w-]+/));
  const missing = controls.filter((control) => !words.has(control));
  if (missing.length === 0) return;
  throw new BackendError(
    `this ${title} is too old to be confined: it lacks ${missing.join(', ')}`,
    `Upgrade ${title}.`,
  );
}

/** Only the host of an address, which may hold a password or a key. */
export function hostOf(address: unknown): string | undefined {
  return typeof address === 'string' && URL.canParse(address) ? new URL(address).host : undefined;
}
