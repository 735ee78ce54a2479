import { existsSync, statSync } from 'node:fs';
import { listFiles, transcriptFolders } from '../../agents/transcripts/find.ts';
import { openTranscript, type Skipped } from '../../agents/transcripts/read.ts';
import { errorCode, UserError } from '../../config/errors.ts';
import type { Project } from '../../config/project.ts';
import type { Workspace } from '../../config/workspace.ts';
import { type FindingOptions, Findings } from './findings.ts';
import { belongsTo, Sites } from './sites.ts';
import { Thread } from './thread.ts';

/** Sessions and subagents followed at once within one file. Nearly every file holds one. */
const MAX_THREADS = 12;

export interface ScanOptions extends FindingOptions {
  /** Files and folders; by default, where the agents keep their transcripts. */
  paths?: readonly string[];
  since?: number;
  project?: Project;
  onProgress?: (bytesRead: number, bytes: number) => void;
}

export interface Scan {
  searched: readonly string[];
  /** Whether there were transcripts at all, before `since` and `project` were applied. */
  hasTranscripts: boolean;
  findings: Findings;
}

/** Runs the detector over transcripts. Writes nothing. */
export async function scan(workspace: Workspace, options: ScanOptions = {}): Promise<Scan> {
  const { paths = [], since = 0 } = options;
  for (const path of paths) await checkNamedPath(path);
  const searched = paths.length > 0 ? paths : await transcriptFolders(workspace.host);
  const findings = new Findings(options);
  // Oldest first, so that a call is counted in the session that made it and not in a later copy.
  const all = listFiles(searched, () => findings.skipped.unreadableFiles++);
  const files = all.filter(({ modifiedAt }) => modifiedAt >= since);
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  const sites = new Sites(workspace);
  let done = 0;
  for (const { path, bytes } of files) {
    let read = 0;
    const onRead = (size: number): void => {
      read = Math.min(read + size, bytes);
      options.onProgress?.(done + read, total);
    };
    try {
      await scanFile(path, { findings, sites, onRead, since, project: options.project });
    } catch (error) {
      if (!errorCode(error)) throw error;
      findings.skipped.unreadableFiles++;
    }
    done += bytes;
  }
  return { searched, hasTranscripts: findings.transcripts.size > 0 || files.length < all.length, findings };
}

interface FileScan {
  findings: Findings;
  sites: Sites;
  onRead: (bytes: number) => void;
  since: number;
  project?: Project;
}

async function scanFile(file: string, { findings, sites, onRead, since, project }: FileScan): Promise<void> {
  const transcript = await openTranscript(file, { onRead });
  const threads = new Map<string, Thread>();
  for (const entry of transcript.entries) {
    const key = entry.subagent ? `${entry.session}\n${entry.subagent}` : entry.session;
    const known = threads.get(key);
    const here = sites.known(entry.cwd) ?? (await sites.open(entry.cwd));
    const thread = known ?? new Thread(here);
    if (!known && threads.size >= MAX_THREADS) threads.delete(threads.keys().next().value ?? '');
    threads.delete(key);
    threads.set(key, thread);
    if (!belongsTo(here, thread.site.project)) thread.site = here;
    if (entry.type === 'prompt') thread.notePrompt(entry.at);
    if (entry.type !== 'call' || entry.at < since || (project && !belongsTo(thread.site, project))) continue;
    findings.add(entry, thread, file);
  }
  const { agent, skipped } = transcript;
  if (!agent) {
    findings.skipped.otherFiles++;
    return;
  }
  findings.transcripts.set(agent, (findings.transcripts.get(agent) ?? 0) + 1);
  for (const kind of Object.keys(skipped) as (keyof Skipped)[]) findings.skipped[kind] += skipped[kind];
}

/** Among a folder's files a foreign one is passed over; one that the user named is a mistake worth telling. */
async function checkNamedPath(path: string): Promise<void> {
  if (!existsSync(path)) throw new UserError(`${path}: no such file or folder`);
  const stats = statSync(path);
  if (stats.isDirectory()) return;
  const transcript = await openTranscript(path);
  for (const _ of transcript.entries) break;
  if (transcript.agent) return;
  const cause = stats.size === 0 ? 'it is empty' : 'no line of it is a JSON row that Claude Code or Codex writes';
  throw new UserError(`${path} is not a transcript: ${cause}`);
}
