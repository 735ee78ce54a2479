import { existsSync, readdirSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { expandHome, type Host, type Project, readTextFile } from '../../config/index.ts';
import { isJsonObject, type JsonObject, tryParseJson } from '../../text/index.ts';
import { claudeFolder } from './folder.ts';

/** Claude Code cuts a longer folder name here and adds a hash of its own. */
const MAX_SLUG_LENGTH = 200;

/** Where Claude Code keeps a project's auto-memory. Worktrees and subfolders share it. */
export function autoMemoryFolder(host: Host, project: Project): string {
  // Only the user's own settings may move it: a repository must not choose where unloop writes.
  const chosen = settingsIn(join(claudeFolder(host), 'settings.json')).autoMemoryDirectory;
  const folder = typeof chosen === 'string' ? expandHome(host, chosen) : '';
  if (isAbsolute(folder)) return folder;
  const projects = join(claudeFolder(host), 'projects');
  return join(projects, folderName(projects, project.location.replace(/[^a-zA-Z0-9]/g, '-')), 'memory');
}

export function isAutoMemoryOn(host: Host, project: Project): boolean {
  if (['1', 'true'].includes(host.env.CLAUDE_CODE_DISABLE_AUTO_MEMORY ?? '')) return false;
  const strongestFirst = [
    join(project.root, '.claude', 'settings.local.json'),
    join(project.root, '.claude', 'settings.json'),
    join(claudeFolder(host), 'settings.json'),
  ];
  return (
    strongestFirst.map((file) => settingsIn(file).autoMemoryEnabled).find((value) => value !== undefined) !== false
  );
}

function folderName(projects: string, slug: string): string {
  if (slug.length <= MAX_SLUG_LENGTH) return slug;
  const cut = slug.slice(0, MAX_SLUG_LENGTH);
  return (existsSync(projects) ? readdirSync(projects) : []).find((name) => name.startsWith(cut)) ?? cut;
}

function settingsIn(file: string): JsonObject {
  try {
    const settings = tryParseJson(readTextFile(file) ?? '');
    return isJsonObject(settings) ? settings : {};
  } catch {
    return {};
  }
}
