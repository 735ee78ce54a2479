import { existsSync } from 'node:fs';
import {
  listExports,
  listFiles,
  openTranscript,
  type Skipped,
  shortHash,
  transcriptFolders,
} from '../../agents/index.ts';
import { type Digest, type Digester, errorCode, UserError, type Workspace } from '../../config/index.ts';
import { type FindingOptions, Findings } from './findings.ts';
import { belongsTo, type ProjectSite, projectFilter, Sites } from './sites.ts';
import { Thread } from './thread.ts';

/** Sessions and subagents followed at once within one file. Nearly every file holds one. */
const MAX_THREADS = 12;

/** For digests that never leave memory. */
const unkeyed: Digester = (text) => shortHash(text) as Digest;

export interface ScanOptions extends FindingOptions {
  /** Files and folders; by default, where the agents keep their transcripts. */
  paths?: readonly string[];
  since?: number;
  /** A project's folder, or its name. */
  project?: string;
  onProgress?: (bytesRead: number, bytes: number) => void;
}

export interface Scan {
  searched: readonly string[];
  /** Whether there were transcripts at all, before `since` and `project` were applied. */
  hasTranscripts: boolean;
  isFiltered: boolean;
  findings: Findings;
}

/** Runs the detector over transcripts. Writes nothing. */
export async function scan(workspace: Workspace, options: ScanOptions = {}): Promise<Scan> {
  const { paths = [], since = 0, digest = unkeyed } = options;
  const searched = paths.length > 0 ? paths : await transcriptFolders(workspace.host);
  const findings = new Findings(options);
  // Oldest first, so that a call is counted in the session that made it and not in a later copy.
  const onUnreadable = (): number => findings.skipped.unreadableFiles++;
  const asked = options.project && existsSync(options.project) ? options.project : workspace.project.root;
  const exported = paths.length > 0 ? [] : await listExports(workspace.host, asked, onUnreadable);
  const all = [...listFiles(searched, onUnreadable), ...exported];
  const files = all.filter(({ modifiedAt }) => modifiedAt >= since);
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  const sites = new Sites(workspace);
  const isChosen = options.project === undefined ? () => true : projectFilter(options.project);
  let done = 0;
  for (const { path, bytes } of files) {
    let read = 0;
    const onRead = (size: number): void => {
      read = Math.min(read + size, bytes);
      options.onProgress?.(done + read, total);
    };
    try {
      await scanFile(path, { findings, sites, onRead, since, isChosen, digest });
    } catch (error) {
      if (!errorCode(error) && !(error instanceof UserError)) throw error;
      findings.skipped.unreadableFiles++;
    }
    findings.meetings.endFile();
    done += bytes;
  }
  const hasTranscripts = findings.transcripts.size > 0 || files.length < all.length;
  return { searched, hasTranscripts, isFiltered: since > 0 || options.project !== undefined, findings };
}

interface FileScan {
  findings: Findings;
  sites: Sites;
  onRead: (bytes: number) => void;
  since: number;
  isChosen: (site: ProjectSite) => boolean;
  digest: Digester;
}

async function scanFile(file: string, { findings, sites, onRead, since, isChosen, digest }: FileScan): Promise<void> {
  const transcript = await openTranscript(file, { onRead });
  const threads = new Map<string, Thread>();
  let latest: Thread | undefined;
  for (const entry of transcript.entries) {
    const key = entry.subagent ? `${entry.session}\n${entry.subagent}` : entry.session;
    const known = threads.get(key);
    const here = sites.known(entry.cwd) ?? (await sites.open(entry.cwd));
    const thread = known ?? new Thread(here, digest);
    if (!known && threads.size >= MAX_THREADS) threads.delete(threads.keys().next().value ?? '');
    if (thread !== latest) {
      // Moved to the end, so that the one idle longest is the first to go.
      threads.delete(key);
      threads.set(key, thread);
      latest = thread;
    }
    if (!belongsTo(here, thread.site.project)) thread.site = here;
    if (entry.type === 'prompt') thread.notePrompt(entry);
    if (entry.type !== 'call' || entry.at < since || !isChosen(thread.site)) continue;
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
