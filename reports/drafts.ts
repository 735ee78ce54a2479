import type { CallEntry } from '../agents/transcript.ts';
import { openTranscript } from '../agents/transcripts/read.ts';
import { errorCode } from '../config/errors.ts';
import type { Workspace } from '../config/workspace.ts';
import { readShellLine } from '../detector/shell/line.ts';
import { draftLesson } from '../lessons/capture/draft.ts';
import type { StoryCalls } from '../lessons/capture/read-story.ts';
import { draftKey } from '../lessons/capture/story.ts';
import { triggerOf } from '../lessons/capture/trigger.ts';
import type { ChangeList } from '../lessons/gate/change-list.ts';
import { standingOf } from '../lessons/gate/inbox.ts';
import { type Example, type Fix, type MetFailure, type Occurrence, occurrencesOf, usualFix } from './scan/failures.ts';
import type { Site } from './scan/sites.ts';

export interface Draft {
  /** That of the project whose lesson it would be. */
  workspace: Workspace;
  list: ChangeList;
}

/** One lesson's worth of a failure: its sessions in one project, or in all of them. */
interface Topic {
  failure: MetFailure;
  fix: Fix;
  sessions: number;
  /** Absent for all projects. */
  site?: Site;
}

/** Lessons for the recurring failures that were fixed and have not been asked about, the most often met first. */
export async function* draftLessons(
  here: Workspace,
  failures: readonly MetFailure[],
  onVague?: () => void,
): AsyncGenerator<Draft> {
  const topics = failures.flatMap(topicsOf).sort((a, b) => b.sessions - a.sessions);
  for (const { failure, fix, sessions, site } of topics) {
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
export function countHomeless(failures: readonly MetFailure[]): number {
  return failures.flatMap(topicsOf).filter(({ site }) => site && !site.isPresent).length;
}

/** Met in two projects, a failure is a fact about the machine, unless each project has its own way round it. */
function topicsOf(failure: MetFailure): Topic[] {
  const occurrences = occurrencesOf(failure);
  const [sole, second] = occurrences.filter(({ site }) => site.isPresent);
  const programs = new Set(occurrences.flatMap((occurrence) => usualFix([occurrence]) ?? []).map(programsOf));
  const topic = (from: Occurrence[], sessions: number, site?: Site): Topic[] => {
    const fix = usualFix(from);
    return fix && sessions > 1 ? [{ failure, fix, sessions, site }] : [];
  };
  if (occurrences.length === 1 || programs.size > 1) {
    return occurrences.flatMap((occurrence) => topic([occurrence], occurrence.sessions, occurrence.site));
  }
  // Folders that are gone may have been worktrees of the one that is left.
  return topic(occurrences, failure.sessions, second ? undefined : sole?.site);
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
