import type { Workspace } from '../../config/index.ts';
import { findObstacles } from '../../detector/index.ts';
import { type ChangeList, faultsOf } from '../../gate/index.ts';
import {
  composeLesson,
  describeRecord,
  dropLesson,
  editLesson,
  faultOfRecord,
  isSameTopic,
  readSolution,
  type TrackRecord,
  withRecord,
} from '../../lessons/capture/index.ts';
import { contentHash, type Lesson, listLessons, type StoredLesson, withoutOutput } from '../../lessons/file/index.ts';
import { failureOf, matchLessons } from '../../lessons/recall/index.ts';
import { openDigester } from '../../store/index.ts';
import { faultOfLesson } from './faults.ts';
import { type Past, type Source, type Subject, tryOnPast } from './past.ts';

/** Of one project, the best supported. Each costs a few reads of transcripts. */
const MAX_OBSTACLES = 40;

export type Flagged = Subject & StoredLesson;

/** For each lesson that does badly, an EDIT to a draft for the same failure that passes the test, or else a DROP. */
export async function repairsFor(
  workspace: Workspace,
  flagged: readonly Flagged[],
  past: Past,
  source: Source,
): Promise<Map<Subject, ChangeList>> {
  const drafts = new Map<Flagged, Subject[]>();
  for (const old of flagged) drafts.set(old, await draftsFor(workspace, old, past));
  const all = [...drafts.values()].flat();
  const retest = all.length > 0 ? await tryOnPast(workspace, all, source) : past;
  // What another lesson says, or is about to, needs no second one.
  const standing: Lesson[] = listLessons(workspace).lessons.filter(
    ({ file }) => !flagged.some((old) => old.file === file),
  );
  const repairs = new Map<Subject, ChangeList>();
  for (const [old, own] of drafts) {
    const record = past.recordOf(old);
    const reason = `It does badly: ${faultOfLesson(old, record)}. It ${describeRecord(record)}.`;
    const details = { origin: 'test', reason, value: record.failures + record.successes };
    const editTo = (draft: Subject): ChangeList =>
      editLesson(old, replaced(old, draft, retest.recordOf(draft)), {
        ...details,
        key: `retest ${old.home} ${old.name} ${contentHash(old.fix + draft.fix)}`,
        isTopical: true,
      });
    const draft = own.find(
      (one) =>
        !faultOfRecord(retest.recordOf(one)) &&
        !standing.some((other) => isSameTopic(other, { ...one, name: '' })) &&
        editTo(one).changes.every((change) => faultsOf(change, workspace.config).length === 0),
    );
    if (draft) standing.push(draft);
    repairs.set(old, draft ? editTo(draft) : dropLesson(old, details));
  }
  return repairs;
}

/** The drafts for failures that its trigger matches. Those that are known by the same words come first. */
async function draftsFor(workspace: Workspace, old: Flagged, past: Past): Promise<Subject[]> {
  const digest = openDigester(workspace.home);
  const drafts: Subject[] = [];
  for (const obstacle of past.sightingsFor(old).flatMap((seen) => findObstacles(seen).slice(0, MAX_OBSTACLES))) {
    const solution = await readSolution(obstacle, digest);
    const isMatched = solution?.lines.some(({ failure }) => matchLessons([old], failureOf(failure)).length > 0);
    const draft = solution && isMatched ? composeLesson(solution, workspace.now) : undefined;
    if (draft) drafts.push({ ...draft, isGlobal: old.isGlobal });
  }
  const likeness = (draft: Subject): number => Number(isSameTopic(old, { ...draft, name: '' }));
  return drafts.sort((a, b) => likeness(b) - likeness(a));
}

function replaced(old: Flagged, draft: Subject, record: TrackRecord): Lesson {
  const { when, fix, avoid, verified, proof, origin } = draft;
  // A name that was taken from output is kept from the model only while the description shows that it was.
  const description = withoutOutput(old).name === old.name ? draft.description : old.description;
  const trigger = { when, guard: undefined, unless: undefined };
  return { ...old, ...trigger, description, fix, avoid, verified, proof, origin, evidence: withRecord('', record) };
}
