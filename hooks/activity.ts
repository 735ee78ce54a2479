import { join } from 'node:path';
import * as z from 'zod/mini';
import { type Document, type Format, openDocument } from '../store/document.ts';
import { CORRECTION_RULE } from './notes/learning.ts';
import type { Moment, Note } from './step.ts';

const MAX_RECENT_NOTES = 50;

const schema = z.object({
  /** Calls of the sessions that have been swept away. */
  sweptCalls: z.number(),
  sweptAt: z.number(),
  noteCounts: z.record(z.string(), z.number()),
  recentNotes: z.array(
    z.object({
      at: z.number(),
      agent: z.string(),
      project: z.string(),
      kind: z.string(),
      name: z.string(),
      why: z.string(),
      refused: z.boolean(),
    }),
  ),
});

export type Activity = z.infer<typeof schema>;

const format: Format<Activity> = {
  version: 1,
  schema,
  empty: () => ({ sweptCalls: 0, sweptAt: 0, noteCounts: {}, recentNotes: [] }),
};

export function openActivity(home: string): Document<Activity> {
  return openDocument(format, join(home, 'activity.json'));
}

export function logNotes({ home, now, agent, project }: Moment, notes: readonly Note[]): void {
  openActivity(home).update((activity) => {
    for (const { source, why, refusal } of notes) {
      // Muted as a rule is, but no sign of a loop.
      const tally = source.name === CORRECTION_RULE && source.kind === 'rule' ? source.name : source.kind;
      activity.noteCounts[tally] = (activity.noteCounts[tally] ?? 0) + 1;
      activity.recentNotes.push({
        at: now,
        agent: agent.id,
        project: project.location,
        ...source,
        why,
        refused: Boolean(refusal),
      });
    }
    activity.recentNotes = activity.recentNotes.slice(-MAX_RECENT_NOTES);
  });
}
