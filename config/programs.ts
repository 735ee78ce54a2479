import { statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Host } from './host.ts';

/** Relative entries are left out: they would find a repository's own files. */
export function pathFolders({ env, platform }: Host): string[] {
  return (env.PATH ?? env.Path ?? '')
    .split(platform === 'win32' ? ';' : ':')
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => isAbsolute(folder));
}

/** Every match on PATH, in order. The extensions are tried on Windows only. */
export function findPrograms(host: Host, name: string, windowsExtensions = ['.exe', '.cmd']): string[] {
  const extensions = host.platform === 'win32' ? windowsExtensions : [''];
  // A relative path would lead into a repository.
  const folders = /[\\/]/.test(name) ? (isAbsolute(name) ? [''] : []) : pathFolders(host);
  return folders
    .flatMap((folder) => extensions.map((extension) => join(folder, name + extension)))
    .filter((file) => isProgram(host, file));
}

/** Without what is on PATH only while `npx` or an npm script runs. */
export function findLastingPrograms(host: Host, name: string): string[] {
  return findPrograms(host, name).filter((file) => !/[\\/]node_modules[\\/]/.test(file));
}

export function isProgram({ platform }: Host, file: string): boolean {
  try {
    const stats = statSync(file);
    return stats.isFile() && (platform === 'win32' || (stats.mode & 0o111) !== 0);
  } catch {
    return false;
  }
}
