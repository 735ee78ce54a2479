import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { errorCode, errorMessage, findProject, type Host, isSameClone, type Project } from '../../config/index.ts';
import type { TranscriptEntry } from '../transcript.ts';
import { exportLocation } from './location.ts';
import { loadFormats, openTranscript } from './read.ts';

const NEVER_ENTERED = new Set(['node_modules', '.git']);
/** Other `.json` files lie beside transcripts, so those are known by how Cline, Gemini and OpenCode name a session. */
const TRANSCRIPT_NAME = /\.jsonl(?:\.zst)?$|\.messages\.json$|^(?:session-|ses_).*\.json$/;

interface TranscriptFile {
  path: string;
  bytes: number;
  modifiedAt: number;
}

/** Where the agents keep their transcripts, whether or not the folders exist. */
export async function transcriptFolders(host: Host): Promise<string[]> {
  return (await loadFormats()).flatMap((format) => format.folders(host));
}

/** The latest sessions of a folder's project in the agents that export them, oldest first. Their size is not known. */
export async function listExports(host: Host, folder: string, onUnreadable?: () => void): Promise<TranscriptFile[]> {
  const found: TranscriptFile[] = [];
  for (const { agent, exporter } of await loadFormats()) {
    const sessions = (await exporter?.list(host, folder).catch(() => void onUnreadable?.())) ?? [];
    found.push(
      ...sessions.map(({ session, modifiedAt }) => ({ path: exportLocation(agent, session), bytes: 0, modifiedAt })),
    );
  }
  return found.sort((a, b) => a.modifiedAt - b.modifiedAt);
}

/** The transcripts of a session's subagents, oldest first. */
export async function subagentFiles(file: string): Promise<string[]> {
  const start = existsSync(file) ? await startOf(file) : undefined;
  const format = (await loadFormats()).find(({ agent }) => agent === start?.agent);
  if (!format) return [];
  const paths = format.subagentPaths?.(file, start?.first?.session ?? '') ?? [file.replace(/\.jsonl$/, '')];
  return listFiles(paths).flatMap(({ path }) => (path === file ? [] : path));
}

/** The files named and the transcripts under the folders named, each once, oldest first. */
export function listFiles(paths: readonly string[], onUnreadable?: (path: string) => void): TranscriptFile[] {
  const files: TranscriptFile[] = [];
  const visited = new Set<string>();
  const visit = (path: string, isNamed: boolean): void => {
    try {
      const stats = statSync(path);
      const isWanted = stats.isDirectory() || (stats.isFile() && (isNamed || TRANSCRIPT_NAME.test(basename(path))));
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
    stats.size === 0
      ? 'it is empty'
      : 'expected one JSON object a line, or one session as JSON, as a supported agent writes it';
  return `${path} is not a transcript: ${cause}`;
}

/** The newest main transcript, not a subagent's, of a session or of a project. */
export async function findNewestTranscript(
  host: Host,
  of: { session: string } | { project: Project },
): Promise<string | undefined> {
  const files = listFiles(await transcriptFolders(host)).reverse();
  if ('session' in of) return files.find(({ path }) => isNamedAfter(path, of.session))?.path;
  const exported = (await listExports(host, of.project.root)).at(-1);
  for (const { path, modifiedAt } of files) {
    if (exported && exported.modifiedAt > modifiedAt) break;
    if (await isMainTranscriptOf(path, of.project)) return path;
  }
  return exported?.path;
}

/** Claude Code and Codex end the file's name with the id, and Copilot names its folder so. */
function isNamedAfter(path: string, session: string): boolean {
  const name = `-${basename(path, '.zst')}`;
  return name.endsWith(`-${session}.jsonl`) || path.endsWith(join(session, 'events.jsonl'));
}

function mayLead(entry: Dirent): boolean {
  return entry.isFile() ? TRANSCRIPT_NAME.test(entry.name) : !NEVER_ENTERED.has(entry.name);
}

async function isMainTranscriptOf(path: string, project: Project): Promise<boolean> {
  const { first } = await startOf(path);
  return Boolean(first?.cwd && !first.subagent && isSameClone(findProject(first.cwd), project));
}

async function startOf(file: string): Promise<{ agent?: string; first?: TranscriptEntry }> {
  try {
    const transcript = await openTranscript(file);
    const [first] = transcript.entries;
    return { agent: transcript.agent, first };
  } catch {
    return {};
  }
}
