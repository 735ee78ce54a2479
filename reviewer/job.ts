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

const conventionJobSchema = z.object({
  kind: z.literal('convention'),
  id: z.string(),
  /** The line that recurs, and all of its obstacle's. */
  cause: digestSchema,
  lines: z.array(digestSchema),
  /** The lesson's trigger, made from the failures. */
  when: z.object({ commands: z.array(z.string()), errors: z.array(z.string()) }),
  sessions: z.number(),
  /** One of each of the latest sessions, and their transcripts. */
  failures: z.array(excerptSchema),
  transcripts: z.array(z.string()),
});

/** What there is to distil is on disk, where it outlives a worker. */
const distilJobSchema = z.object({ kind: z.literal('distil') });

/** A job says where the evidence is, and the worker fetches it. So a job always fits a pipe's buffer. */
export const jobSchema = z.discriminatedUnion('kind', [reviewJobSchema, conventionJobSchema, distilJobSchema]);

export type WorkerJob = z.infer<typeof jobSchema>;
export type ReviewJob = z.infer<typeof reviewJobSchema>;
export type ConventionJob = z.infer<typeof conventionJobSchema>;
