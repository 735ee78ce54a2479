import { type CallEntry, openTranscript } from '../agents/index.ts';
import { errorCode, type Workspace } from '../config/index.ts';
import { readShellLine } from '../detector/index.ts';
import { type ChangeList, standingOf } from '../gate/index.ts';
import { draftKey, draftLesson, type StoryCalls, triggerOf } from '../lessons/capture/index.ts';
import { type Example, type Fix, type MetFailure, type Occurrence, occurrencesOf, usualFix } from './scan/failures.ts';
import type { ProjectSite } from './scan/sites.ts';

export interface ScanDraft {
  /** That of the project whose lesson it would be. */
  workspace: Workspace;
  list: ChangeList;
}

/** A failure that may become one lesson, for one project or for all. */
interface Candidate {
  failure: MetFailure;
  fix: Fix;
  sessions: number;
  /** Absent for all projects. */
  site?: ProjectSite;
}

/** Lessons for the recurring failures that were fixed and have not been asked about, the most often met first. */
export async function* draftLessons(
  here: Workspace,
  failures: readonly MetFailure[],
  onVague?: () => void,
): AsyncGenerator<ScanDraft> {
  const candidates = failures.flatMap(candidatesOf).sort((a, b) => b.sessions - a.sessions);
  for (const { failure, fix, sessions, site } of candidates) {
    if (site && !site.isPresent) continue;
    const workspace = site ? { ...here, project: site.project, config: site.config } : here;
    if (standingOf(workspace, draftKey(failure.obstacle))) continue;
    const calls = await readCalls(fix.example);
    const story = calls && {
      ...calls,
      obstacle: failure.obstacle,
      sessions,
      everywhere: !site,
      at: fix.at || undefined,
    };
    const list = story && draftLesson(workspace, story);
    if (list) yield { workspace, list: { ...list, origin: 'scan' } };
    else if (story && !story.failures.some(triggerOf)) onVague?.();
  }
}

/** The lessons that are not drafted because no one could open their project's inbox. */
export function countWithoutProject(failures: readonly MetFailure[]): number {
  return failures.flatMap(candidatesOf).filter(({ site }) => site && !site.isPresent).length;
}

/** A failure met in two projects gets one global lesson, unless each project fixed it with another program. */
function candidatesOf(failure: MetFailure): Candidate[] {
  const occurrences = occurrencesOf(failure);
  const [sole, second] = occurrences.filter(({ site }) => site.isPresent);
  const programs = new Set(occurrences.flatMap((occurrence) => usualFix([occurrence]) ?? []).map(programsOf));
  const candidate = (from: Occurrence[], sessions: number, site?: ProjectSite): Candidate[] => {
    const fix = usualFix(from);
    return fix && sessions > 1 ? [{ failure, fix, sessions, site }] : [];
  };
  if (occurrences.length === 1 || programs.size > 1) {
    return occurrences.flatMap((occurrence) => candidate([occurrence], occurrence.sessions, occurrence.site));
  }
  // Folders that are gone may have been worktrees of the one that is left.
  return candidate(occurrences, failure.sessions, second ? undefined : sole?.site);
}

function programsOf({ calls }: Fix): string {
  return [...new Set(calls.map((call) => readShellLine(call).subject?.words[0]))].join();
}

async function readCalls(example: Example): Promise<StoryCalls | undefined> {
  const wanted = new Set([...example.failures, ...example.fix, example.proof]);
  const found = new Map<string, CallEntry>();
  try {
    for (const entry of (await openTranscript(example.file)).entries) {
      if (entry.type !== 'call' || entry.session !== example.session || !wanted.has(entry.call.id)) continue;
      found.set(entry.call.id, entry);
      if (entry.call.id === example.proof) break;
    }
  } catch (error) {
    // The agent has cleared the file away since it was scanned.
    if (!errorCode(error)) throw error;
  }
  const calls = (ids: string[]): CallEntry[] => ids.flatMap((id) => found.get(id) ?? []);
  const proof = found.get(example.proof);
  return proof && found.size === wanted.size
    ? { failures: calls(example.failures), fix: calls(example.fix), proof }
    : undefined;
}
