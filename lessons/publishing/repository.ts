import { readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { followLinks, isInRepository, readTextFile, UserError, unlessUnreadable } from '../../config/index.ts';
import { visibleText } from '../../memory/index.ts';
import { markFences } from '../../text/index.ts';

/** Claude Code follows imports this deep. */
const MAX_IMPORT_DEPTH = 4;
const MAX_IMPORTS = 100;
const MAX_FOLDER_ENTRIES = 500;

/** A repository's instruction files, each by its real path. */
export interface Instructions {
  claude?: string;
  agents?: string;
  /** What CLAUDE.md imports, directly or not. */
  imported: string[];
}

export function memoriesFolder(root: string): string {
  return join(root, '.claude', 'memories');
}

export function findInstructions(root: string): Instructions {
  const [agents] = existing(root, [join(root, 'AGENTS.md')]);
  // A CLAUDE.md that links to AGENTS.md is that file under another name.
  const entries = existing(root, [join(root, 'CLAUDE.md'), join(root, '.claude', 'CLAUDE.md')]).filter(
    (one) => one !== agents,
  );
  return { claude: entries[0], agents, imported: importedBy(root, entries) };
}

/** The real paths of what these files import, directly or not. */
export function importedBy(root: string, entries: string[], isFollowed = (_file: string): boolean => true): string[] {
  const seen = new Set(entries);
  for (let depth = 0, files = entries; depth < MAX_IMPORT_DEPTH; depth++) {
    const named = files.flatMap((file) =>
      importsIn(readInRepository(root, file) ?? '').map((path) => resolve(dirname(file), path)),
    );
    files = existing(root, named.slice(0, MAX_IMPORTS)).filter(
      (file) => isFollowed(file) && !seen.has(file) && seen.add(file),
    );
  }
  return [...seen].slice(entries.length);
}

/** The word that imports a file, given its path from the importing one. */
export function importOf(path: string): string {
  return `@${/^[\w.]/.test(path) ? '' : './'}${path.replaceAll(' ', '\\ ')}`;
}

/** A repository's links and imports are data: only Markdown that really lies inside it is read. */
export function readInRepository(root: string, file: string): string | undefined {
  return unlessUnreadable(() =>
    isInRepository(root, file) && /\.md$/i.test(followLinks(file)) ? readTextFile(file) : undefined,
  );
}

export function refuseOutside(root: string, file: string): void {
  if (!isInRepository(root, file)) throw new UserError(`${file} leads out of the repository.`);
}

/** The paths in a folder, without hidden ones. None when there is no such folder. */
export function pathsIn(folder: string): string[] {
  const names = unlessUnreadable(() => (statSync(folder).isDirectory() ? readdirSync(folder) : [])) ?? [];
  return names
    .filter((name) => !name.startsWith('.'))
    .sort()
    .slice(0, MAX_FOLDER_ENTRIES)
    .map((name) => join(folder, name));
}

function existing(root: string, paths: string[]): string[] {
  return paths.flatMap((path) => (readInRepository(root, path) === undefined ? [] : followLinks(path)));
}

/** Claude Code takes no import from code or a comment, nor one that starts with an unusual character. */
export function importsIn(text: string): string[] {
  return markFences(visibleText(text).split('\n'))
    .filter(({ text: line, fence }) => !fence && !/^(?: {4}|\t)\s*[^\s*+-]/.test(line))
    .flatMap(({ text: line }) => line.replace(/`[^`]*`|<!--.*?(?:-->|$)/g, ' ').split(/(?<!\\)\s/))
    .filter((word) => /^@[\w./~-]/.test(word))
    .map((word) => word.slice(1).replaceAll('\\ ', ' '));
}
