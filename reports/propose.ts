import type { Project, Workspace } from '../config/index.ts';
import { findObstacles, sessionsOf } from '../detector/index.ts';
import { type ChangeList, propose, warningOf } from '../gate/index.ts';
import { draftLessons, learn, TESTED_BYTES } from '../lessons/capture/index.ts';
import type { Findings } from './scan/findings.ts';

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

interface Drafted {
  /** That of the project whose lesson it would be. */
  workspace: Workspace;
  list: ChangeList;
}

/**
 * Keeps what a scan saw as each project's evidence, from which hints are given at once, and drafts the lessons that it
 * has earned. The scan must have had this install's key. Doing it again adds nothing.
 */
export async function* draftsFromScan(
  here: Workspace,
  { meetings }: Findings,
  onVague?: () => void,
): AsyncGenerator<Drafted> {
  // All projects first, so that each can tell what the others have met.
  const learned = meetings.projects
    .filter(({ site }) => site.isPresent)
    .map(({ site: { project, config }, evidence }) => {
      const workspace = { ...here, project, config };
      return { workspace, obstacles: learn(workspace, evidence).obstacles };
    });
  for (const { workspace, obstacles } of learned) {
    const options = { origin: 'scan', testedBytes: TESTED_BYTES.command, onVague } as const;
    for await (const { list } of draftLessons(workspace, obstacles, options)) yield { workspace, list };
  }
}

export async function proposeLessons(here: Workspace, findings: Findings): Promise<Proposals> {
  const proposals: Proposals = { added: [], displaced: 0, vague: 0, withoutProject: countWithoutProject(findings) };
  const added = new Map<string, Added>();
  for await (const { workspace, list } of draftsFromScan(here, findings, () => proposals.vague++)) {
    const { id, outcome, displaced = 0 } = propose(workspace, list);
    proposals.displaced += displaced;
    const project = list.everywhere ? undefined : workspace.project;
    // A draft for all projects is made again from each, and takes the place of the one before.
    if (outcome === 'queued')
      added.set(`${list.key} ${project?.id}`, {
        id,
        title: list.title,
        project,
        warning: warningOf(list.changes, workspace.project.root),
      });
  }
  return { ...proposals, added: [...added.values()] };
}

/** The lessons that are not drafted because no one could open their project's inbox. */
function countWithoutProject({ meetings }: Findings): number {
  return meetings.projects
    .flatMap(({ site, evidence }) => (site.isPresent ? [] : findObstacles(evidence.sightings)))
    .filter((obstacle) => sessionsOf(obstacle.flatMap(({ sightings }) => sightings)) > 1).length;
}
