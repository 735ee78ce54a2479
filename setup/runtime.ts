import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { ENTRY_FILE, UserError, VERSION } from '../config/index.ts';
import { PRIVATE_FILE, renamePatiently, writeAtomically } from '../store/index.ts';

const HASH_LENGTH = 10;

/** The config's JSON Schema, in a build and in unloop's home. */
export const SCHEMA_FILE = 'config.schema.json';

/** Relative paths, sorted, with `/` between their parts. */
export function filesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== '.DS_Store')
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll('\\', '/'))
    .sort();
}

/** A build's dot folders make it a plugin. They and the library are no part of a runtime. */
function runtimeFiles(folder: string): string[] {
  return filesIn(folder).filter((file) => !file.startsWith('.') && !file.startsWith('library/'));
}

function contentHash(folder: string): string {
  const hash = createHash('sha256');
  // The code cache differs from build to build of the same code.
  for (const file of runtimeFiles(folder).filter((name) => !name.endsWith('.cache')))
    hash.update(`${file}\0`).update(readFileSync(join(folder, file)));
  return hash.digest('hex').slice(0, HASH_LENGTH);
}

/** Where the bundles in `source` are installed. The name covers their content, so a folder never has to change. */
export function runtimeFor(home: string, source: string): string {
  if (!existsSync(join(source, ENTRY_FILE))) throw new UserError(`${source} holds no build; run \`npm run build\``);
  if (dirname(source) === join(home, 'runtime') && !isIntact(source)) {
    throw new UserError(`${source} is damaged; run the installer from a fresh copy of unloop`);
  }
  return join(home, 'runtime', `${VERSION}-${contentHash(source)}`);
}

export function isIntact(runtime: string): boolean {
  return basename(runtime).endsWith(`-${contentHash(runtime)}`);
}

export function isSameBuild(one: string, other: string): boolean {
  return contentHash(one) === contentHash(other);
}

/** A hook sees the whole folder or none of it. */
export function copyRuntime(source: string, runtime: string): void {
  const staging = `${runtime}.${process.pid}.tmp`;
  try {
    for (const file of runtimeFiles(source)) {
      writeAtomically(join(staging, file), readFileSync(join(source, file)), { mode: PRIVATE_FILE, durable: true });
    }
    rmSync(runtime, { recursive: true, force: true });
    renamePatiently(staging, runtime);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** A config needs a path to its schema that no upgrade changes. */
export function copySchema(runtime: string, home: string): void {
  writeAtomically(join(home, SCHEMA_FILE), readFileSync(join(runtime, SCHEMA_FILE)));
}

export function removeRuntimesExcept(home: string, kept: readonly string[]): void {
  const folder = join(home, 'runtime');
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (!kept.some((runtime) => basename(runtime) === name))
      rmSync(join(folder, name), { recursive: true, force: true });
  }
}
