import { existsSync, lstatSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Host, readTextFile } from '../../config/index.ts';
import { type InstallSite, OWN_MARK } from '../registration.ts';

export function clineFolder(host: Host): string {
  return resolve(host.env.CLINE_DIR || join(host.userHome, '.cline'));
}

/**
 * A hook is a script named after its event, so the user may have one already. The CLI runs every such script, from
 * several folders and with several endings, so unloop takes the first name that is free, and then keeps it.
 */
export function hookFile(site: InstallSite, event: string): string {
  const names = site.host.platform === 'win32' ? [`${event}.ps1`] : [event, `${event}.sh`];
  const files = foldersOf(site).flatMap((folder) => names.map((name) => join(folder, name)));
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
  const documents = join(host.userHome, 'Documents', 'Cline');
  // macOS asks the user before a program may look in Documents, so that is spared those who have no Cline.
  const mayLook = host.platform !== 'darwin' || existsSync(clineFolder(host));
  return [...(mayLook && existsSync(documents) ? [join(documents, 'Hooks')] : []), join(clineFolder(host), 'hooks')];
}
