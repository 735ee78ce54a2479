import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { errorCode, errorMessage, findProject, type Host, type Project } from '../../config/index.ts';
import { loadFormats, openTranscript } from './read.ts';

const NEVER_ENTERED = new Set(['node_modules', '.git']);

interface TranscriptFile {
  path: string;
  bytes: number;
  modifiedAt: number;
}

/** Where the agents keep their transcripts, whether or not the folders exist. */
export async function transcriptFolders(host: Host): Promise<string[]> {
  return (await loadFormats()).flatMap((format) => format.folders(host));
}

/** The files named and the `.jsonl` files under the folders named, each once, oldest first. */
export function listFiles(paths: readonly string[], onUnreadable?: (path: string) => void): TranscriptFile[] {
  const files: TranscriptFile[] = [];
  const visited = new Set<string>();
  const visit = (path: string, isNamed: boolean): void => {
    try {
      const stats = statSync(path);
      const isWanted = stats.isDirectory() || (stats.isFile() && (isNamed || path.endsWith('.jsonl')));
      const real = isWanted && realpathSync.native(path);
      if (!real || visited.has(real)) return;
      visited.add(real);
      if (stats.isFile()) files.push({ path, bytes: stats.size, modifiedAt: stats.mtimeMs });
      else
        for (const { name } of readdirSync(path, { withFileTypes: true }).filter(mayLead))
          visit(join(path, name), false);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') onUnreadable?.(path);
    }
  };
  for (const path of paths) visit(path, true);
  // Copied together, files share a time; a resumed session is still the longer.
  return files.sort((a, b) => a.modifiedAt - b.modifiedAt || a.bytes - b.bytes || (a.path < b.path ? -1 : 1));
}

/** Why a path is neither a folder nor a transcript. */
export async function faultOfPath(path: string): Promise<string | undefined> {
  if (!existsSync(path)) return `${path}: no such file or folder`;
  const stats = statSync(path);
  if (stats.isDirectory()) return undefined;
  try {
    const transcript = await openTranscript(path);
    for (const _ of transcript.entries) break;
    if (transcript.agent) return undefined;
  } catch (error) {
    return errorMessage(error);
  }
  const cause =
    stats.size === 0 ? 'it is empty' : 'expected one JSON object a line, as Claude Code or Codex writes them';
  return `${path} is not a transcript: ${cause}`;
}

/** The newest main transcript, not a subagent's, of a session or of a project. */
export async function findNewestTranscript(
  host: Host,
  of: { session: string } | { project: Pick<Project, 'id'> },
): Promise<string | undefined> {
  for (const { path } of listFiles(await transcriptFolders(host)).reverse()) {
    if ('session' in of) {
      // Both agents end the file's name with the id.
      if (`-${basename(path)}`.endsWith(`-${of.session}.jsonl`)) return path;
    } else if (await isMainTranscriptOf(path, of.project)) {
      return path;
    }
  }
  return undefined;
}

function mayLead(entry: Dirent): boolean {
  return entry.isFile() ? entry.name.endsWith('.jsonl') : !NEVER_ENTERED.has(entry.name);
}

async function isMainTranscriptOf(path: string, project: Pick<Project, 'id'>): Promise<boolean> {
  try {
    const [first] = (await openTranscript(path)).entries;
    return Boolean(first?.cwd && !first.subagent && findProject(first.cwd).id === project.id);
  } catch {
    return false;
  }
}
