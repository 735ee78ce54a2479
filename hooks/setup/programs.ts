import { statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Host } from '../../config/host.ts';

/** The folders on PATH, without those that a repository or a passing `npx` supplies. */
export function pathFolders({ env, platform }: Host): string[] {
  return (env.PATH ?? env.Path ?? '')
    .split(platform === 'win32' ? ';' : ':')
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => isAbsolute(folder) && !/[\\/]node_modules[\\/]/.test(folder));
}

/** Every match on PATH, in order. */
export function findPrograms(host: Host, name: string): string[] {
  const extensions = host.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return pathFolders(host)
    .flatMap((folder) => extensions.map((extension) => join(folder, name + extension)))
    .filter((file) => isProgram(host, file));
}

export function isProgram({ platform }: Host, file: string): boolean {
  try {
    const stats = statSync(file);
    return stats.isFile() && (platform === 'win32' || (stats.mode & 0o111) !== 0);
  } catch {
    return false;
  }
}
