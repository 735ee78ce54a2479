import { join } from 'node:path';
import * as z from 'zod/mini';
import type { CallEntry } from '../../agents/index.ts';
import { type Digester, digestSchema, MINUTE, projectFolder } from '../../config/index.ts';
import { type Meeting, sightingSchema, toSighting } from '../../detector/index.ts';
import { type Document, type Format, openDocument } from '../../store/index.ts';
import type { Place } from '../file/index.ts';

const MAX_SIGHTINGS = 600;
const MAX_TRANSCRIPTS = 40;
const SLOW_MS = 2 * MINUTE;

/** Where a call is in its transcript: the digest of its id, and the byte after its result. */
const markSchema = z.object({ id: digestSchema, end: z.number() });
export type Mark = z.infer<typeof markSchema>;

export const locationSchema = z.object({
  transcript: z.string(),
  /** How many of a call's folders make the checkout's root, which may be a worktree that is gone. */
  rootDepth: z.number(),
  /** The calls of a recovery, oldest first: its failures, what was tried, its fix and its proof. */
  calls: z.array(markSchema),
});

export type Location = z.infer<typeof locationSchema>;

const locatedSchema = z.object({
  ...sightingSchema.shape,
  ...locationSchema.shape,
  at: z.number(),
  /** The first failure, which tells this meeting from others. */
  first: markSchema,
  /** That failure hung, or took minutes. */
  wasSlow: z.boolean(),
});

/** A meeting with an obstacle as digests, and where its text can be read. */
export type Located = z.infer<typeof locatedSchema>;

const schema = z.object({
  /** Oldest first. */
  sightings: z.array(locatedSchema),
  /** The project's latest sessions, oldest first. Drafts are tested on them. */
  transcripts: z.array(z.string()),
});

export type Evidence = z.infer<typeof schema>;

const format: Format<Evidence> = { version: 1, schema, empty: () => ({ sightings: [], transcripts: [] }) };

export function openEvidence({ home, project }: Place): Document<Evidence> {
  return openDocument(format, join(projectFolder(home, project), 'evidence.json'));
}

export function locate(meeting: Meeting<CallEntry>, transcript: string, root: string, digest: Digester): Located[] {
  const { failures, recovery, triedIn } = meeting;
  const [first] = failures;
  if (!first) return [];
  const mark = ({ call, end = 0 }: CallEntry): Mark => ({ id: digest(call.id), end });
  const calls = recovery
    ? [...new Set([first, ...triedIn, recovery.failure, ...recovery.fix, recovery.proof])].sort(
        (a, b) => (a.end ?? 0) - (b.end ?? 0),
      )
    : [];
  const wasSlow =
    meeting.causes[0].kind === 'timeout' || (first.startedAt > 0 && first.at - first.startedAt >= SLOW_MS);
  const place = { transcript, rootDepth: root.split(/[/\\]/).length, first: mark(first), calls: calls.map(mark) };
  return [{ ...toSighting(meeting, first.session, digest), at: (recovery?.proof ?? first).at, wasSlow, ...place }];
}

/**
 * Adds to what is known. A failure that is read again replaces its earlier sightings, so that telling the same
 * twice changes nothing. Returns the sightings that are news.
 */
export function addEvidence(known: Evidence, { sightings, transcripts }: Evidence): Located[] {
  const old = new Set(known.sightings.map((one) => JSON.stringify(locatedSchema.parse(one))));
  const keyOf = ({ session, first }: Located): string => `${session} ${first.id}`;
  const again = new Set(sightings.map(keyOf));
  const all = [...known.sightings.filter((one) => !again.has(keyOf(one))), ...sightings];
  known.sightings = withinLimit(all.sort((a, b) => a.at - b.at || keyOf(a).localeCompare(keyOf(b))));
  known.transcripts = [...known.transcripts.filter((file) => !transcripts.includes(file)), ...transcripts].slice(
    -MAX_TRANSCRIPTS,
  );
  return sightings.filter((one) => !old.has(JSON.stringify(locatedSchema.parse(one))));
}

/** Forgets the oldest, and of those first the failures that nothing ever got past. */
export function withinLimit(sightings: Located[]): Located[] {
  const excess = sightings.length - MAX_SIGHTINGS;
  if (excess <= 0) return sightings;
  const solved = new Set(
    sightings.flatMap(({ changes, causes }) => (changes.length > 0 ? causes.map(({ id }) => id) : [])),
  );
  const idle = sightings.slice(0, -MAX_SIGHTINGS / 4).filter(({ causes }) => !causes.some(({ id }) => solved.has(id)));
  const forgotten = new Set(idle.slice(0, excess));
  return sightings.filter((one) => !forgotten.has(one)).slice(-MAX_SIGHTINGS);
}
