import { existsSync } from 'node:fs';
import * as z from 'zod/mini';
import type { Workspace } from '../../config/index.ts';
import { propose } from '../../gate/index.ts';
import { draftKey, freeName, newLesson, proposedLessons } from '../../lessons/capture/index.ts';
import { isoDate, type Lesson, lessonFile, listLessons, toLessonName } from '../../lessons/file/index.ts';
import { askModel } from '../ask.ts';
import { bookCall } from '../call-log.ts';
import type { ConventionJob } from '../job.ts';
import { lessonOf, MODEL_ORIGIN, tested } from '../model-text.ts';
import { WORDING_LIMITS, type Wording, withinLimits, wordingSchema } from '../wording.ts';
import { unmarkAsked } from './due.ts';

const MAX_OUTPUT_TOKENS = 2000;
const NAME_WORDS = 6;

const INSTRUCTIONS = `Coding agents met the "failures" below in separate sessions of one project, and each time got past them by editing the code.
If they show a rule of this project that would hold for any task, such as a tag that its documentation tool demands, state it in "convention": \
"description" names the rule, and "fix" says what to write so that the failure does not come. ${WORDING_LIMITS}
"convention" is null for an ordinary mistake in the code under work, for general advice, and when the failures do not show the rule.`;

const answerSchema = z.strictObject({ convention: z.nullable(wordingSchema) });

/** Asks for the rule behind a failure that only edits get past, and proposes it as a lesson. */
export async function runConvention(workspace: Workspace, job: ConventionJob): Promise<void> {
  const { id, cause, lines, sessions, failures } = job;
  const reply = await askModel(workspace, {
    id,
    instructions: INSTRUCTIONS,
    evidence: { sessions, failures: failures.map(({ command, error }) => ({ command, error })) },
    schema: answerSchema,
    maxOutputTokens: MAX_OUTPUT_TOKENS,
  });
  if (reply.status === 'unavailable') unmarkAsked(workspace, lines);
  if (reply.status !== 'answered' || !reply.value.convention) return;
  const wording = withinLimits(reply.value.convention);
  const reason = `This failure was met in ${sessions} sessions, and each time the code had to be edited.`;
  const details = { origin: 'review', key: draftKey(cause), isTopical: true, value: sessions, sessions, reason };
  const list = wording && newLesson(workspace, lessonFor(workspace, job, wording), 'project', details);
  const [change] = list?.changes ?? [];
  // A heading in the fix would write other sections.
  const passed = change && lessonOf(change)?.fix === wording?.fix && (await tested(workspace, change, job.transcripts));
  if (list && passed) propose(workspace, { ...list, changes: [passed] });
  else bookCall(workspace.home, id, { problem: 'its convention did not pass lint or the test on past sessions' });
}

function lessonFor(workspace: Workspace, { when }: ConventionJob, wording: Wording): Lesson {
  const others = [...listLessons(workspace).lessons, ...proposedLessons(workspace)];
  const name = freeName(
    toLessonName(wording.description).split('-').slice(0, NAME_WORDS).join('-') || 'convention',
    (one) => others.some((other) => other.name === one) || existsSync(lessonFile(workspace, 'project', one)),
  );
  const evidence = 'The reviewer stated this rule from the failures alone.';
  return { name, ...wording, when, verified: isoDate(workspace.now), origin: MODEL_ORIGIN, proof: 'claimed', evidence };
}
