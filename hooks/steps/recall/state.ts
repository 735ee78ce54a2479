import { join } from 'node:path';
import * as z from 'zod/mini';
import { digestSchema } from '../../../config/index.ts';
import { LESSON_HOMES, type LessonRef } from '../../../lessons/file/index.ts';
import { type Document, type Format, openDocument } from '../../../store/index.ts';

export const MAX_REMEMBERED = 64;

const mention = { home: z.enum(LESSON_HOMES), name: z.string(), cues: z.array(z.array(digestSchema)) };

const watchSchema = z.object({
  /** Of the latest failure that the lesson matched. */
  action: digestSchema,
  failure: z.optional(digestSchema),
  /** The failed call's program and verb, and what a stand-in for that program would share with it. */
  job: z.optional(digestSchema),
  purpose: z.optional(digestSchema),
  /** The session's count of calls at that failure. */
  since: z.number(),
  /** `tried`: it was followed, and the failure came back. */
  stage: z.enum(['ignored', 'followed', 'tried']),
  /** Failures while it was ignored. */
  failures: z.number(),
});

const schema = z.object({
  recalled: z.array(
    z.object({
      ...mention,
      /** `owed` waits for an event that reaches the model; `forgotten` was given before a compaction. */
      delivery: z.enum(['owed', 'given', 'forgotten']),
      /** Absent once it is known what came of it. */
      watch: z.optional(watchSchema),
    }),
  ),
  /** `cues` are the keywords of a lesson's fix. They are emptied once it has been followed. */
  briefed: z.array(z.object(mention)),
  isBriefOwed: z.boolean(),
});

/** What a session or subagent has been told. */
export type RecallState = z.infer<typeof schema>;
export type Recalled = RecallState['recalled'][number];
export type Watch = z.infer<typeof watchSchema>;

const format: Format<RecallState> = {
  version: 1,
  schema,
  empty: () => ({ recalled: [], briefed: [], isBriefOwed: false }),
};

export function openRecallState(sessionFolder: string): Document<RecallState> {
  return openDocument(format, join(sessionFolder, 'recall.json'));
}

export function findSame<T extends LessonRef>(list: readonly T[], { home, name }: LessonRef): T | undefined {
  return list.find((other) => other.name === name && other.home === home);
}
