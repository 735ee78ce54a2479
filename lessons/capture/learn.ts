import { existsSync } from 'node:fs';
import type { CallEntry } from '../../agents/index.ts';
import { type Digest, type Digester, findProject, isInside, type Workspace } from '../../config/index.ts';
import type { Obstacle, Verdict } from '../../detector/index.ts';
import { type Call, findObstacles, meetingsIn } from '../../detector/index.ts';
import { openDigester } from '../../store/index.ts';
import type { Evidence } from './evidence.ts';
import { addEvidence, type Located, locate, openEvidence } from './evidence.ts';
import { renewHints } from './hints.ts';
import { noteRecoveries } from './ledger.ts';
import { readThreads, type Stretch } from './transcript-meetings.ts';

export interface Learned {
  /** All for which a remedy has won, the best supported first. */
  obstacles: Obstacle<Located>[];
  /** Those that the new evidence bears on. */
  touched: Obstacle<Located>[];
}

/** Adds to a project's evidence, counts the votes anew, and brings its hints up to date. */
export function learn(workspace: Workspace, evidence: Evidence): Learned {
  const { sightings, news } = openEvidence(workspace).update((known) => ({
    news: addEvidence(known, evidence),
    sightings: known.sightings,
  }));
  const digest = openDigester(workspace.home);
  const obstacles = findObstacles(sightings);
  const touched = obstacles.filter((obstacle) =>
    obstacle.some((verdict) => verdict.sightings.some((one) => news.includes(one))),
  );
  const recoveries = touched.flatMap(([lead]) =>
    lead.voters.map(({ session }) => ({ id: recoveryId(lead, digest), session })),
  );
  noteRecoveries(workspace, recoveries);
  if (news.length > 0) renewHints(workspace, obstacles);
  return { obstacles, touched };
}

/** The sightings in the end of a transcript, and the ids of the calls that it holds. */
export async function readEvidence(
  workspace: Workspace,
  stretch: Stretch,
  isWanted: (call: Call) => boolean,
): Promise<Evidence & { calls: CallEntry[] }> {
  const digest = openDigester(workspace.home);
  const threads = await readThreads(stretch, isWanted);
  const sightings = threads.flatMap((calls) => {
    const root = checkoutOf(workspace, calls[0]?.cwd);
    return meetingsIn(calls, root).flatMap((meeting) => locate(meeting, stretch.file, root, digest));
  });
  return { sightings, transcripts: threads.length > 0 ? [stretch.file] : [], calls: threads.flat() };
}

/** The session may have been in another worktree than the one that reads its transcript. */
function checkoutOf({ project }: Workspace, cwd = project.root): string {
  if (isInside(cwd, project.root) && !existsSync(cwd)) return project.root;
  return existsSync(cwd) ? findProject(cwd).root : cwd;
}

export function recoveryId({ cause, changes }: Verdict, digest: Digester): Digest {
  return digest(`${cause} ${changes[0]}`);
}
