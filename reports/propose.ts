import type { Digest, Project, Workspace } from '../config/index.ts';
import { propose, warningOf } from '../gate/index.ts';
import { noteObstacles } from '../lessons/capture/index.ts';
import { openDigester } from '../store/index.ts';
import { countWithoutProject, draftLessons } from './drafts.ts';
import type { FailureTally, MetFailure } from './scan/failures.ts';

/** Half of what a ledger holds, so that a scan never pushes out all that the hooks have counted. */
const MAX_SEEDED = 250;

export interface Added {
  id: string;
  title: string;
  /** Absent for all projects. */
  project?: Project;
  warning?: string;
}

export interface Proposals {
  added: Added[];
  /** Proposals that were archived to make room. */
  displaced: number;
  withoutProject: number;
  /** Fixes whose failure says nothing that a trigger could know it by. */
  vague: number;
}

/** The failures must come from a scan under this install's key. Doing it again adds nothing. */
export async function proposeLessons(here: Workspace, { all, recurring }: FailureTally): Promise<Proposals> {
  seedLedgers(here.home, all);
  const added: Added[] = [];
  let vague = 0;
  let displaced = 0;
  for await (const { workspace, list } of draftLessons(here, recurring, () => vague++)) {
    const { id, outcome, displaced: more = 0 } = propose(workspace, list);
    displaced += more;
    if (outcome === 'queued')
      added.push({
        id,
        title: list.title,
        project: list.everywhere ? undefined : workspace.project,
        warning: warningOf(list.changes, workspace.project.root),
      });
  }
  return { added, displaced, vague, withoutProject: countWithoutProject(recurring) };
}

/** A failure that the scan saw once then earns a lesson the next time that it is fixed. */
function seedLedgers(home: string, failures: readonly MetFailure[]): void {
  const seeds = new Map<string, { project: Project; count: number; bySession: Map<string, Digest[]> }>();
  for (const { obstacle, byProject } of failures) {
    for (const { site, sessionIds } of byProject.values()) {
      const seed = seeds.get(site.project.id) ?? { project: site.project, count: 0, bySession: new Map() };
      if (!site.isPresent || ++seed.count > MAX_SEEDED) continue;
      seeds.set(site.project.id, seed);
      for (const id of sessionIds) seed.bySession.set(id, [...(seed.bySession.get(id) ?? []), obstacle]);
    }
  }
  const digest = openDigester(home);
  for (const { project, bySession } of seeds.values()) {
    for (const [id, obstacles] of bySession) noteObstacles({ home, project }, digest(id), obstacles);
  }
}
