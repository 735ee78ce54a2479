import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse, TomlError } from 'smol-toml';
import { claudeFolder, codexFolder, readSettings } from '../../agents/index.ts';
import { followLinks, isInside, readTextFile, unlessUnreadable, type Workspace } from '../../config/index.ts';
import { visibleText } from '../../memory/index.ts';
import { isJsonObject } from '../../text/index.ts';
import { outlineOf } from '../file/index.ts';
import { inert } from './markdown.ts';
import { importedBy, pathsIn, readInRepository } from './repository.ts';

const CLAUDE_FILES = ['CLAUDE.md', join('.claude', 'CLAUDE.md'), 'CLAUDE.local.md'];
/** The default of Codex's `project_doc_max_bytes`. */
const CODEX_MAX_BYTES = 32 * 1024;

/** Whose session it is, and where it started. */
export interface Reader {
  agentId: string;
  cwd: string;
}

/**
 * Tells whether a fix is in the instructions that an agent loads as it starts. Where a lesson says it was promoted to
 * proves nothing: that file may be another agent's or another checkout's, only linked to, or changed since.
 * Any doubt counts as not loaded, since a line said twice costs less than a fix never said.
 */
export function loadedFixes(workspace: Workspace, { agentId, cwd }: Reader): (fix: string) => boolean {
  const texts = unlessUnreadable(() => instructionsOf(workspace, agentId, followLinks(cwd))) ?? [];
  const flat = (text = ''): string => text.replace(/\s+/g, ' ');
  const loaded = texts.map(flat);
  return (fix) => loaded.some((text) => text.includes(flat(inert(fix))));
}

function instructionsOf(workspace: Workspace, agentId: string, cwd: string): (string | undefined)[] {
  if (agentId === 'claude') return claudeInstructions(workspace, cwd);
  if (agentId === 'codex') return codexInstructions(workspace);
  const { root } = workspace.project;
  return cwd === root ? [readInRepository(root, join(root, agentId === 'gemini' ? 'GEMINI.md' : 'AGENTS.md'))] : [];
}

function claudeInstructions({ host, project: { root } }: Workspace, cwd: string): string[] {
  const own = claudeFolder(host);
  const hasExcludes = [own, join(root, '.claude')]
    .flatMap((folder) => ['settings.json', 'settings.local.json'].map((name) => readSettings(join(folder, name))))
    .some(({ claudeMdExcludes }) => Array.isArray(claudeMdExcludes) && claudeMdExcludes.length > 0);
  if (hasExcludes || host.env.CLAUDE_CODE_DISABLE_CLAUDE_MDS) return [];

  // AGENTS.md stands in only when no folder from here up has a CLAUDE.md of any kind.
  const hasClaudeFile = foldersUpFrom(cwd)
    .flatMap((folder) => CLAUDE_FILES.map((name) => join(folder, name)))
    .some((file) => file !== join(own, 'CLAUDE.md') && existsSync(file));
  const entries = (hasClaudeFile ? CLAUDE_FILES : ['AGENTS.md']).map((name) => join(root, name));
  // An import from outside the folder where the session started waits for the user's consent.
  const imported = importedBy(root, entries, (file) => isInside(file, cwd));
  const rules = pathsIn(join(own, 'rules'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => unlessUnreadable(() => readTextFile(file)) ?? '')
    .filter((text) => !/^paths:/m.test(outlineOf(text).frontMatter?.yaml ?? ''));
  return [...rules, ...[...entries, ...imported].map((file) => readInRepository(root, file) ?? '')].map(visibleText);
}

function codexInstructions({ host, project: { root, location } }: Workspace): (string | undefined)[] {
  const own = codexFolder(host);
  const user = readTextFile(join(own, 'AGENTS.override.md'))?.trim() || readTextFile(join(own, 'AGENTS.md'));
  const configs = [own, join(root, '.codex')].map((folder) => readToml(join(folder, 'config.toml')));
  const projects = configs[0]?.projects;
  const trust = isJsonObject(projects) ? (projects[root] ?? projects[location]) : undefined;
  if (isJsonObject(trust) && trust.trust_level === 'untrusted') return [user];

  const override = join(root, 'AGENTS.override.md');
  const text = readInRepository(root, existsSync(override) ? override : join(root, 'AGENTS.md')) ?? '';
  // The project's own config counts only once it is trusted, so it is believed when it lowers the limit.
  const [usersLimit = CODEX_MAX_BYTES, projectsLimit = usersLimit] = configs.map((one) => one.project_doc_max_bytes);
  return [user, Buffer.from(text).toString('utf8', 0, Math.min(Number(usersLimit), Number(projectsLimit)))];
}

function readToml(file: string): Record<string, unknown> {
  try {
    return parse(readTextFile(file) ?? '');
  } catch (error) {
    if (error instanceof TomlError) return {};
    throw error;
  }
}

function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}
