import type { Workspace } from '../../config/index.ts';
import { summaryOf } from '../../detector/index.ts';
import { openHints } from '../../lessons/capture/index.ts';
import type { StoredLesson } from '../../lessons/file/index.ts';
import { readUsage, timesAnswered } from '../../lessons/recall/index.ts';
import { inlineCode } from '../../text/index.ts';
import { remedyOfHint } from '../hints.ts';

/** Of each kind. A hint's words cost the reading of a transcript, so the others go without. */
export const ANSWERS_SHOWN = 10;

/** What came of one lesson or hint. Where neither outcome was seen, it counts as neither. */
export interface Answers {
  name: string;
  /** Failures that it was given with. */
  answered: number;
  /** Times that it was followed and the action then worked, or failed as before. */
  helped: number;
  failed: number;
  /** A hint's words, while a transcript holds them. */
  says?: string;
}

export function lessonAnswers(workspace: Workspace, lessons: readonly StoredLesson[]): Answers[] {
  return ranked(
    lessons.map((lesson) => {
      const usage = readUsage(workspace, lesson);
      return { name: lesson.name, answered: timesAnswered(usage), helped: usage.helped, failed: usage.failed };
    }),
  );
}

export async function hintAnswers(workspace: Workspace): Promise<Answers[]> {
  const { hints, given } = openHints(workspace).read();
  const answers = ranked(
    [...new Set(given.map(({ name }) => name))].map((name) => {
      const outcomes = given.filter((one) => one.name === name).map(({ outcome }) => outcome);
      const times = (outcome: string): number => outcomes.filter((one) => one === outcome).length;
      return { name, answered: outcomes.length, helped: times('helped'), failed: times('failed') };
    }),
  );
  for (const one of answers.slice(0, ANSWERS_SHOWN)) {
    const hint = hints.find(({ name }) => name === one.name);
    const remedy = hint && (await remedyOfHint(workspace, hint));
    one.says = remedy && `${inlineCode(remedy.for)} works ${summaryOf(remedy, inlineCode)}`;
  }
  return answers;
}

function ranked(answers: Answers[]): Answers[] {
  return answers.filter(({ answered }) => answered > 0).sort((a, b) => b.helped - a.helped || b.answered - a.answered);
}
