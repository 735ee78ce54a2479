import type { CallEntry } from '../../agents/index.ts';
import type { Workspace } from '../../config/index.ts';
import { Backtest, type Located, type TestedThread, type TrackRecord } from '../../lessons/capture/index.ts';
import type { Lesson } from '../../lessons/file/index.ts';
import { openDigester } from '../../store/index.ts';
import type { Scan, ScanOptions } from '../scan/run.ts';
import { belongsTo, type ProjectSite } from '../scan/sites.ts';
import type { Thread } from '../scan/thread.ts';

/** Sessions and subagents that are followed at once. */
const MAX_THREADS = 12;

export interface Subject extends Lesson {
  /** It is given in every project, and so is tried on them all. */
  isGlobal: boolean;
}

export interface Source {
  /** Files and folders, all of which count. Without any, the agents' folders are read. */
  paths: readonly string[];
  scan(workspace: Workspace, options: ScanOptions): Promise<Scan>;
}

export interface Past {
  sessions: number;
  recordOf(subject: Subject): TrackRecord;
  /** For each project that counts for this lesson, what its sessions met. */
  sightingsFor(subject: Subject): Located[][];
}

/** Tries lessons on transcripts in one pass, and keeps only counts and digests. */
export async function tryOnPast(workspace: Workspace, subjects: readonly Subject[], source: Source): Promise<Past> {
  const { paths } = source;
  const isHere = (site: ProjectSite): boolean => paths.length > 0 || belongsTo(site, workspace.project);
  const [local, global] = [
    new Backtest(subjects.filter(({ isGlobal }) => !isGlobal)),
    new Backtest(subjects.filter(({ isGlobal }) => isGlobal)),
  ];
  const hasGlobal = subjects.some(({ isGlobal }) => isGlobal);
  const followed = new Map<Thread, { project: string; tests: TestedThread[] }>();
  const end = (thread: Thread): void => {
    for (const test of followed.get(thread)?.tests ?? []) test.end();
    followed.delete(thread);
  };
  const onCall = (entry: CallEntry, thread: Thread, isCopy: boolean): void => {
    const { id, root } = thread.site.project;
    if (followed.get(thread)?.project !== id) end(thread);
    const known = followed.get(thread) ?? {
      project: id,
      tests: [...(isHere(thread.site) ? [local.follow(root)] : []), ...(hasGlobal ? [global.follow(root)] : [])],
    };
    // Moved to the end, so that the one idle longest is the first to go.
    followed.delete(thread);
    followed.set(thread, known);
    for (const idle of [...followed.keys()].slice(0, -MAX_THREADS)) end(idle);
    for (const test of known.tests) test.add(entry, isCopy);
  };
  const project = paths.length > 0 || hasGlobal ? undefined : workspace.project.root;
  const { findings } = await source.scan(workspace, { paths, project, digest: openDigester(workspace.home), onCall });
  for (const thread of followed.keys()) end(thread);
  return {
    sessions: findings.sessions,
    recordOf: (subject) => (subject.isGlobal ? global : local).recordOf(subject),
    sightingsFor: ({ isGlobal }) =>
      findings.meetings.projects
        .filter(({ site }) => isGlobal || isHere(site))
        .map(({ evidence }) => evidence.sightings.toSorted((a, b) => a.at - b.at)),
  };
}
