import { accessSync, constants, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Host } from '../../config/host.ts';
import { BackendError } from '../problem.ts';
import { type Invocation, pickVariables, type Sandbox } from '../sandbox.ts';

const MAX_PROBE_BYTES = 16 * 1024 * 1024;

/** The program's absolute path. Relative ones are not followed, since they would lead into a repository. */
export function findProgram(name: string, host: Host, setting: string): string {
  const variable = (key: string): string => Object.values(pickVariables(host, [key]))[0] ?? '';
  const isWindows = host.platform === 'win32';
  const path = name.replace(/^~(?=[\\/])/, () => host.userHome);
  const folders = /[\\/]/.test(path) ? [''] : variable('PATH').split(isWindows ? ';' : ':');
  const endings = isWindows ? [...(variable('PATHEXT') || '.EXE;.CMD').split(';'), ''] : [''];
  const found = folders
    .flatMap((folder) => endings.map((ending) => join(folder, path + ending)))
    .find((file) => isAbsolute(file) && isExecutable(file));
  if (found) return found;
  throw new BackendError(`${name} was not found`, `Install it, or give its absolute path in ${setting}.`);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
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
