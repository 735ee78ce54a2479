import type { Workspace } from '../config/index.ts';
import { type Change, faultsOf } from '../gate/index.ts';
import { backtestOn, faultOfRecord, openEvidence, TESTED_BYTES, withRecord } from '../lessons/capture/index.ts';
import { type Lesson, readLesson, rewriteLesson } from '../lessons/file/index.ts';

/** The `origin` of a lesson whose words are the reviewer's. */
export const MODEL_ORIGIN = 'reviewer';

/**
 * A change whose lesson a model wrote, with its record on the project's past and on `transcripts`. Undefined when it
 * fails that test or lint, as a draft would. Any other change is returned as it is.
 */
export async function tested(
  workspace: Workspace,
  change: Change,
  transcripts: readonly string[] = [],
): Promise<Change | undefined> {
  if (faultsOf(change, workspace.config).length > 0) return undefined;
  const lesson = lessonOf(change);
  // A standing rule and a guard are not about a failure.
  if (!lesson || lesson.when === 'always' || lesson.guard) return change;
  const known = openEvidence(workspace).read().transcripts;
  const files = [...known.filter((file) => !transcripts.includes(file)), ...transcripts];
  // No more than a hook reads, since a draft may be waiting with a deadline.
  const record = (await backtestOn([lesson], files, workspace.project.root, TESTED_BYTES.hook)).recordOf(lesson);
  return faultOfRecord(record) ? undefined : withFields(change, { evidence: withRecord(lesson.evidence, record) });
}

export function lessonOf({ kind, file, after }: Change): Lesson | undefined {
  return kind === 'lesson' && after !== undefined ? readLesson(after, file).lesson : undefined;
}

export function withFields(change: Change, fields: Partial<Lesson>): Change {
  const lesson = lessonOf(change);
  if (!lesson || change.action === 'DROP') return change;
  const old = { ...lesson, home: 'project', file: change.file, text: change.after } as const;
  return { ...change, after: rewriteLesson(old, { ...lesson, ...fields }) };
}
