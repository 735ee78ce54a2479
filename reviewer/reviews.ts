import { join } from 'node:path';
import * as z from 'zod/mini';
import { digestSchema, projectFolder } from '../config/index.ts';
import { type ChangeList, changeListSchema } from '../gate/index.ts';
import type { Place } from '../lessons/file/index.ts';
import { type Document, type Format, openDocument } from '../store/index.ts';
import { isolationSchema, REVIEW_PURPOSES } from './call-log.ts';
import { NEXT_ACTIONS, VERDICTS } from './verdict.ts';

const MAX_REVIEWS = 24;

const findingSchema = z.object({
  lesson: z.string(),
  confidence: z.number(),
  reason: z.string(),
  nextAction: z.enum(NEXT_ACTIONS),
  isolation: isolationSchema,
});

const reviewSchema = z.object({
  id: z.string(),
  purpose: z.enum(REVIEW_PURPOSES),
  /** The name of the folder of the session or subagent that asked. */
  session: z.string(),
  at: z.number(),
  dueAt: z.number(),
  /** That session's count of calls at the time. */
  callCount: z.number(),
  /** The ids of the failed attempts in question, the newest last. */
  failures: z.array(digestSchema),
  /** With the `agent` backend: what the service needs in order to check the report and act on it. */
  asked: z.optional(z.object({ lessons: z.array(z.string()), transcript: z.optional(z.string()) })),
  /** Proposals that wait for the verdict. They are here, and not with the worker, so that its death loses none. */
  drafts: z.array(changeListSchema),
  verdict: z.optional(z.enum(VERDICTS)),
  /** A wider trigger has been proposed for the known lesson. */
  isWidened: z.optional(z.boolean()),
  /** A known loop, until a hook delivers it. */
  finding: z.optional(findingSchema),
  /** What the review put through the gate, until a hook tells the user. */
  news: z.optional(z.object({ id: z.string(), title: z.string(), isSaved: z.boolean() })),
});

const schema = z.object({ reviews: z.array(reviewSchema) });

export type Review = z.infer<typeof reviewSchema>;
export type KnownLoop = z.infer<typeof findingSchema>;
export type News = NonNullable<Review['news']>;
type Reviews = z.infer<typeof schema>;

const format: Format<Reviews> = { version: 1, schema, empty: () => ({ reviews: [] }) };

/** Kept for the project, since a lesson may be drafted by a later session than the one that met the failure. */
export function openReviews({ home, project }: Place): Document<Reviews> {
  return openDocument(format, join(projectFolder(home, project), 'reviews.json'));
}

export function readReviews(place: Place): Review[] {
  return openReviews(place).read().reviews;
}

export function addReview(data: Reviews, review: Review): void {
  data.reviews = [...data.reviews, review].filter(
    ({ drafts }, index, all) => drafts.length > 0 || index >= all.length - MAX_REVIEWS,
  );
}

/** Returns the review as it was. */
export function changeReview(place: Place, id: string, changes: Partial<Review>): Review | undefined {
  return openReviews(place).update((data) => {
    const before = data.reviews.find((review) => review.id === id);
    data.reviews = data.reviews.map((review) => (review === before ? { ...review, ...changes } : review));
    return before;
  });
}

export function isAwaited(review: Review, now: number): boolean {
  return review.verdict === undefined && now <= review.dueAt;
}

export function hasOverdueDrafts(review: Review, now: number): boolean {
  return review.drafts.length > 0 && now > review.dueAt;
}

/** A draft that corrects a lesson is wanted even when the failure is known. */
export function rulesOut({ verdict, isWidened }: Review, draft: ChangeList): boolean {
  return verdict === 'routine_failure' || (isWidened === true && isNewLesson(draft));
}

export function isNewLesson({ changes }: ChangeList): boolean {
  return changes.every(({ action }) => action === 'NEW');
}
