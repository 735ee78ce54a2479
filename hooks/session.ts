import { join } from 'node:path';
import * as z from 'zod/mini';
import { digestSchema } from '../config/index.ts';
import { emptyWindow, historyFields, signatureFields } from '../detector/index.ts';
import { type Document, type Format, openDocument } from '../store/index.ts';
import { isJsonObject } from '../text/index.ts';

const schema = z.object({
  agent: z.string(),
  lastEventAt: z.number(),
  userSpokeAt: z.number(),
  callCount: z.number(),
  ...historyFields,
  /** Calls that have begun and not ended. */
  pending: z.array(z.object({ ...signatureFields, begunAt: z.optional(z.number()) })),
  /** Calls lately ended, which a second event about them must not count again. */
  ended: z.array(digestSchema),
  /** Calls whose end was inferred, and that a late report may overrule. */
  presumed: z.array(digestSchema),
  /** The newest event, when it was not about a call. Two registrations would deliver it twice. */
  lastOccasion: z.optional(digestSchema),
  /** How often each failed attempt's retry has been refused. */
  refusals: z.custom<Record<string, number>>(
    (counts) => isJsonObject(counts) && Object.values(counts).every(Number.isFinite),
  ),
  hasHadHousekeeping: z.boolean(),
});

export type Session = z.infer<typeof schema>;

const format: Format<Session> = {
  version: 1,
  schema,
  isHot: true,
  empty: () => ({
    agent: '',
    lastEventAt: 0,
    userSpokeAt: 0,
    callCount: 0,
    window: emptyWindow(),
    pending: [],
    ended: [],
    presumed: [],
    refusals: {},
    hasHadHousekeeping: false,
  }),
};

export function openSession(folder: string): Document<Session> {
  return openDocument(format, join(folder, 'session.json'));
}
