import * as z from 'zod/mini';
import { digestSchema } from '../config/index.ts';
import { excerptSchema } from './excerpt.ts';

/** The hidden command that runs one job. */
export const WORKER_COMMAND = 'worker';

const reviewJobSchema = z.object({
  kind: z.literal('review'),
  id: z.string(),
  transcript: z.optional(z.string()),
  /** The ids of the attempts to show, oldest first. */
  attempts: z.array(digestSchema),
  /** What each attempt did and when, for an agent whose hooks do not know the ids in its transcript. */
  marks: z.optional(z.array(z.object({ id: digestSchema, action: digestSchema, at: z.number() }))),
  /** The failure in question. It comes from the hook, since a transcript lags or may be missing. */
  failure: excerptSchema,
  /** Further calls that the hook had at hand. */
  others: z.array(excerptSchema),
});

/** What there is to distil is on disk, where it outlives a worker. */
const distilJobSchema = z.object({ kind: z.literal('distil') });

/** A job says where the evidence is, and the worker fetches it. So a job always fits a pipe's buffer. */
export const jobSchema = z.discriminatedUnion('kind', [reviewJobSchema, distilJobSchema]);

export type WorkerJob = z.infer<typeof jobSchema>;
export type ReviewJob = z.infer<typeof reviewJobSchema>;
