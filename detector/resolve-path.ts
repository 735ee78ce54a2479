import { posix } from 'node:path';

/** By the text alone, and alike on every platform. */
export function resolvePath(folder: string, path = '.'): string {
  const isAbsolute = /^(?:[/\\~$]|[A-Za-z]:)/.test(path);
  const joined = (isAbsolute ? path : path === '.' ? folder : `${folder}/${path}`).replaceAll('\\', '/');
  return (joined.includes('/.') ? posix.normalize(joined) : joined).replace(/(?<=.)\/$/, '');
}
