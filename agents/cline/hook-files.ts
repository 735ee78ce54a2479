import { lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readTextFile } from '../../config/index.ts';
import { type InstallSite, OWN_MARK } from '../registration.ts';
import { extensionFolder, usualDocuments } from './extension.ts';
import { clineFolder } from './folder.ts';

/**
 * A hook is a script named after its event, so the user may have one already. The CLI runs every such script, from
 * several folders and with several endings, so unloop takes the first name that is free, and then keeps it.
 */
export function hookFile(site: InstallSite, event: string): string {
  return freeFile(site, foldersOf(site), event);
}

/** Where Documents has been moved, the CLI and the editor extension have no folder in common. */
export function hookFiles(site: InstallSite, event: string): string[] {
  const extension = site.scope === 'user' && extensionFolder(site.host);
  const isMoved = extension && extension !== usualDocuments(site.host);
  return [hookFile(site, event), ...(isMoved ? [freeFile(site, [join(extension, 'Hooks')], event)] : [])];
}

function freeFile({ host }: InstallSite, folders: string[], event: string): string {
  const names = host.platform === 'win32' ? [`${event}.ps1`] : [event, `${event}.sh`];
  const files = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const isFree = (file: string): boolean => !lstatSync(file, { throwIfNoEntry: false });
  return files.find(isOurs) ?? files.find(isFree) ?? (files[0] as string);
}

export function isOurs(file: string): boolean {
  try {
    return readTextFile(file)?.includes(OWN_MARK) === true;
  } catch {
    // A folder, a large program or an unreadable file is somebody else's.
    return false;
  }
}

/** The folder that the editor extension reads too comes first. */
function foldersOf({ host, scope, project }: InstallSite): string[] {
  if (scope === 'project') {
    const rules = join(project.root, '.clinerules');
    const isSingleFile = statSync(rules, { throwIfNoEntry: false })?.isFile();
    return [...(isSingleFile ? [] : [join(rules, 'hooks')]), join(project.root, '.cline', 'hooks')];
  }
  const documents = usualDocuments(host);
  return [...(extensionFolder(host) === documents ? [join(documents, 'Hooks')] : []), join(clineFolder(host), 'hooks')];
}
