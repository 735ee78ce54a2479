import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Host, readTextFile } from '../../config/index.ts';
import type { Diagnosis, InstallSite } from '../registration.ts';
import { clineFolder } from './folder.ts';

const EXTENSION_ID = 'saoudrizwan.claude-dev';
const EDITORS = ['.vscode', '.vscode-insiders', '.vscode-server', '.vscode-oss', '.cursor', '.windsurf'];

/** The folder in Documents that the CLI reads, which is the extension's too unless Documents has been moved. */
export function usualDocuments(host: Host): string {
  return join(host.userHome, 'Documents', 'Cline');
}

/** The folder that the editor extension has made for itself. It asks the system for Documents, which may be anywhere. */
export function extensionFolder(host: Host): string | undefined {
  // macOS asks the user before a program may look in Documents, so that is spared those who have no Cline.
  if (host.platform === 'darwin' && !existsSync(clineFolder(host))) return undefined;
  const moved = movedDocuments(host).map((folder) => join(folder, 'Cline'));
  return [...moved, usualDocuments(host)].find((folder) => existsSync(folder));
}

export function checkExtension({ host, scope }: InstallSite): Diagnosis[] {
  const isInstalled = EDITORS.some((editor) =>
    namesIn(join(host.userHome, editor, 'extensions')).some((name) => name.startsWith(EXTENSION_ID)),
  );
  if (!isInstalled && !extensionFolder(host)) return [];
  const warning = { check: 'editor extension', level: 'warning' } as const;
  const noOutput = {
    ...warning,
    message: "Cline's editor extension gives hooks no command's output, so a failure there gets no reminder or lesson",
    remedy: "Standing lessons still arrive. Cline's CLI has no such limit.",
  };
  const noFolder = {
    ...warning,
    message: "the extension's folder, Cline in your Documents, was not found, so it runs none of unloop's hooks",
    remedy: 'Open the extension once and install again, or install with `--scope project`.',
  };
  return scope === 'user' && !extensionFolder(host) ? [noOutput, noFolder] : [noOutput];
}

/** OneDrive takes it in under a name in the user's language. Linux desktops note theirs in a file. */
function movedDocuments({ env, platform, userHome }: Host): string[] {
  if (platform === 'win32') {
    const drives = [env.OneDrive, env.OneDriveCommercial, env.OneDriveConsumer].flatMap((drive) => drive || []);
    return drives.flatMap((drive) => namesIn(drive).map((name) => join(drive, name)));
  }
  const noted = readTextFile(join(env.XDG_CONFIG_HOME || join(userHome, '.config'), 'user-dirs.dirs')) ?? '';
  const [, inHome, path] = /^XDG_DOCUMENTS_DIR="(\$HOME)?(\/.*)"/m.exec(noted) ?? [];
  return path ? [join(inHome ? userHome : '', path)] : [];
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
