import { isAbsolute, join } from 'node:path';
import type { Host, Project } from '../../config/index.ts';
import { readSettings } from '../sites.ts';
import { autoMemoryFolder } from './memory.ts';

/** Where a project's settings put its memory. unloop only reads there: a repository must not choose where it writes. */
export function movedMemory(host: Host, project: Project): { folder: string; settings: string } | undefined {
  for (const name of ['settings.local.json', 'settings.json']) {
    const settings = join(project.root, '.claude', name);
    const chosen = readSettings(settings).autoMemoryDirectory;
    if (typeof chosen !== 'string') continue;
    const folder = chosen.startsWith('~/') ? join(host.userHome, chosen.slice(2)) : chosen;
    return isAbsolute(folder) && folder !== autoMemoryFolder(host, project) ? { folder, settings } : undefined;
  }
  return undefined;
}

/** The folder whose index Claude Code loads here. */
export function loadedMemoryFolder(host: Host, project: Project): string {
  return movedMemory(host, project)?.folder ?? autoMemoryFolder(host, project);
}
