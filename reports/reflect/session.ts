import {
  type CallEntry,
  openTranscript,
  type Skipped,
  subagentFiles,
  type TranscriptEntry,
} from '../../agents/index.ts';
import { type Digester, errorCode, errorMessage, UserError, type Workspace } from '../../config/index.ts';
import { markersProblem } from '../../lessons/corrections/index.ts';
import { counted } from '../../text/index.ts';
import { Sites } from '../scan/sites.ts';
import { Thread } from '../scan/thread.ts';
import { Observations } from './observations.ts';

const MAX_SUBAGENTS = 50;

interface SessionReading {
  seen: Observations;
  /** Why this is less than the whole session. */
  partial: string[];
}

/** Reads a session and its subagents from disk. What cannot be read is said, never thrown. */
export async function readSession(workspace: Workspace, file: string, digest: Digester): Promise<SessionReading> {
  const badMarkers = markersProblem(workspace);
  const partial = badMarkers ? [`corrections were found by the built-in markers (${badMarkers})`] : [];
  const builtIn = { ...workspace.config, corrections: { ...workspace.config.corrections, markersFile: '' } };
  const seen = new Observations(badMarkers ? { ...workspace, config: builtIn } : workspace);
  const sites = new Sites(workspace);
  const subagents = await subagentFiles(file);
  if (subagents.length > MAX_SUBAGENTS) partial.push(`only the last ${MAX_SUBAGENTS} subagents were read`);

  for (const path of [file, ...subagents.slice(-MAX_SUBAGENTS)]) {
    const threads = new Map<string | undefined, Thread>();
    const addCall = async (entry: CallEntry): Promise<void> => {
      const site = sites.known(entry.cwd) ?? (await sites.open(entry.cwd));
      const thread = threads.get(entry.subagent) ?? new Thread(site, digest);
      threads.set(entry.subagent, thread);
      thread.site = site;
      seen.addCall(thread, entry);
    };
    const problems = await readFile(path, (entry) => (entry.type === 'call' ? addCall(entry) : seen.addOther(entry)));
    partial.push(...problems.map((problem) => (path === file ? problem : `of a subagent, ${problem}`)));
  }
  return { seen, partial: [...new Set(partial)] };
}

async function readFile(file: string, add: (entry: TranscriptEntry) => Promise<void> | void): Promise<string[]> {
  try {
    const transcript = await openTranscript(file);
    for (const entry of transcript.entries) await add(entry);
    return transcript.agent ? gapsIn(transcript.skipped) : ['the transcript is empty, or in no known format'];
  } catch (error) {
    if (!errorCode(error) && !(error instanceof UserError)) throw error;
    return [`the transcript could not be read (${errorCode(error) ?? errorMessage(error)})`];
  }
}

/** An unfinished call is no gap: the one that is running `unloop reflect` is always among them. */
function gapsIn({ brokenLines, oversizedLines }: Skipped): string[] {
  const lines = brokenLines + oversizedLines;
  return lines > 0 ? [`${counted(lines, 'line')} of the transcript could not be read`] : [];
}
