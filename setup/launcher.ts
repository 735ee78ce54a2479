import { dirname, join, resolve } from 'node:path';
import { type Launch, OWN_MARK, posixWord } from '../agents/index.ts';
import { findLastingPrograms, type Host, pathFolders } from '../config/index.ts';
import type { Part } from './parts.ts';
import type { InstallRecord } from './record.ts';
import { obstacleToWriting } from './saved-file.ts';

export function installedLauncher(record: InstallRecord): string | undefined {
  return record.parts.find(({ kind }) => kind === 'launcher')?.files[0];
}

/** Where the `unloop` command goes; undefined when the user has one from elsewhere, such as npm, or it has no place. */
export function launcherFile(host: Host, record: InstallRecord): string | undefined {
  const usual = join(host.userHome, '.local', 'bin');
  const other =
    host.platform === 'win32'
      ? join(host.env.LOCALAPPDATA ?? join(host.userHome, 'AppData', 'Local'), 'Microsoft', 'WindowsApps')
      : join(host.userHome, 'bin');
  const folder = [usual, other].find((candidate) => isOnPath(host, candidate)) ?? usual;
  const file = join(folder, host.platform === 'win32' ? 'unloop.cmd' : 'unloop');
  const isFree = findLastingPrograms(host, 'unloop').every((found) => found === file) && !obstacleToWriting(file);
  return installedLauncher(record) ?? (isFree ? file : undefined);
}

export function isOnPath(host: Host, folder: string): boolean {
  const comparable = (path: string): string =>
    host.platform === 'win32' ? resolve(path).toLowerCase() : resolve(path);
  return pathFolders(host).some((entry) => comparable(entry) === comparable(folder));
}

export function launcherPart(host: Host, file: string, { node, entry }: Launch): Part {
  const content =
    host.platform === 'win32'
      ? `@rem ${OWN_MARK}\r\n@${batchWord(host, node)} ${batchWord(host, entry)} %*\r\n`
      : `#!/bin/sh\n# ${OWN_MARK}\nexec ${posixWord(node)} ${posixWord(entry)} "$@"\n`;
  return {
    kind: 'launcher',
    agent: '',
    place: dirname(file),
    launch: { node, entry, transport: 'command' },
    placements: [{ kind: 'file', file, content, isExecutable: true }],
  };
}

/** A batch file is read in the console's code page, so the user's name, which may not fit it, is left to a variable. */
function batchWord({ userHome }: Host, path: string): string {
  const isInHome = path.startsWith(userHome) && /[\\/]/.test(path.charAt(userHome.length));
  return `"${isInHome ? '%USERPROFILE%' : ''}${path.slice(isInHome ? userHome.length : 0).replaceAll('%', '%%')}"`;
}
