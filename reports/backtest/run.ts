import type { Workspace } from '../../config/index.ts';
import { type Change, type ChangeList, type Proposed, propose, warningOf } from '../../gate/index.ts';
import type { TrackRecord } from '../../lessons/capture/index.ts';
import { type LessonHome, listLessons, type StoredLesson } from '../../lessons/file/index.ts';
import { faultOfLesson, isDrafted } from './faults.ts';
import { type Source, type Subject, tryOnPast } from './past.ts';
import { type Flagged, repairsFor } from './repair.ts';

/** A lesson in one of the homes, a file, or a waiting draft. */
export type Tested = Subject & Partial<Pick<StoredLesson, 'home' | 'text'>> & { file: string };

export interface TestResult {
  name: string;
  home?: LessonHome;
  file: string;
  /** Absent for a standing rule and a guard of files, which no command's outcome bears on. */
  record?: TrackRecord;
  /** Why it does badly. */
  fault?: string;
  proposal?: Pick<Proposed, 'id' | 'outcome'> & { action?: Change['action']; warning?: string };
}

export interface TestReport {
  sessions: number;
  lessons: TestResult[];
}

/** Tries lessons on past transcripts, and proposes a repair for each drafted one here that does badly. */
export async function testLessons(
  workspace: Workspace,
  lessons: readonly Tested[],
  source: Source,
): Promise<TestReport> {
  const past = await tryOnPast(workspace, lessons, source);
  const faultOf = (lesson: Tested): string | undefined => faultOfLesson(lesson, past.recordOf(lesson));
  const trusted = listLessons(workspace).lessons.map(({ file }) => file);
  const isOurs = (lesson: Tested): lesson is Flagged =>
    lesson.home !== undefined && trusted.includes(lesson.file) && isDrafted(lesson) && !lesson.pinned;
  const repairs = await repairsFor(workspace, lessons.filter(isOurs).filter(faultOf), past, source);
  const results = lessons.map((lesson): TestResult => {
    const { name, home, file, when } = lesson;
    if (when === 'always' || when.commands.length + when.errors.length === 0) return { name, home, file };
    const repair = repairs.get(lesson);
    const proposal = repair && offer(workspace, repair);
    return { name, home, file, record: past.recordOf(lesson), fault: faultOf(lesson), proposal };
  });
  return { sessions: past.sessions, lessons: results };
}

function offer(workspace: Workspace, list: ChangeList): TestResult['proposal'] {
  const { id, outcome } = propose(workspace, list);
  return { id, outcome, action: list.changes[0]?.action, warning: warningOf(list.changes, workspace.project.root) };
}
