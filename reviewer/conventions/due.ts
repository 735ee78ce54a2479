import { join } from 'node:path';
import * as z from 'zod/mini';
import { type Digest, digestSchema, projectFolder, type Workspace } from '../../config/index.ts';
import { sessionsOf, WEIGHTS } from '../../detector/index.ts';
import { type Located, openEvidence } from '../../lessons/capture/index.ts';
import type { Place } from '../../lessons/file/index.ts';
import { type Document, type Format, openDocument } from '../../store/index.ts';

const MIN_SESSIONS = 2;
const MAX_ASKED = 2000;

const schema = z.object({ asked: z.array(digestSchema) });
type Asked = z.infer<typeof schema>;
const format: Format<Asked> = { version: 1, schema, empty: () => ({ asked: [] }) };

/** A line that sessions keep meeting, and get past only by editing the code. */
export interface Recurring {
  cause: Digest;
  /** It and the lines that come with it, which are one obstacle. */
  lines: Digest[];
  /** Those that ended by an edit. */
  sightings: Located[];
}

/** The lines that the model has been asked about. */
export function openConventions({ home, project }: Place): Document<Asked> {
  return openDocument(format, join(projectFolder(home, project), 'conventions.json'));
}

/** The likeliest such line that has not been asked about. */
export function findRecurring(workspace: Workspace): Recurring | undefined {
  const asked = new Set(openConventions(workspace).read().asked);
  const needed = Math.max(MIN_SESSIONS, workspace.config.proposals.afterSessions);
  const byCause = new Map<Digest, { cause: Digest; weight: number; all: Located[] }>();
  for (const sighting of openEvidence(workspace).read().sightings) {
    for (const { id, weight } of sighting.causes) {
      const line = byCause.get(id) ?? { cause: id, weight, all: [] };
      line.all.push(sighting);
      byCause.set(id, line);
    }
  }
  const [lead, ...others] = [...byCause.values()]
    .filter(({ all }) => all.every(({ ending }) => ending === 'edit' || ending === 'open'))
    .map(({ all, ...line }) => ({ ...line, sightings: all.filter(({ ending }) => ending === 'edit') }))
    .filter(
      ({ cause, weight, sightings }) =>
        weight >= WEIGHTS.symptom && !asked.has(cause) && sessionsOf(sightings) >= needed,
    )
    .sort((a, b) => b.weight - a.weight || b.sightings.length - a.sightings.length);
  if (!lead) return undefined;
  const companions = others.filter(
    ({ sightings }) => sightings.filter((one) => lead.sightings.includes(one)).length * 2 >= lead.sightings.length,
  );
  return { cause: lead.cause, lines: [lead, ...companions].map(({ cause }) => cause), sightings: lead.sightings };
}

/** False when another hook was quicker. */
export function markAsked(place: Place, lines: readonly Digest[]): boolean {
  return openConventions(place).update((data) => {
    if (lines.some((line) => data.asked.includes(line))) return false;
    data.asked = [...data.asked, ...lines].slice(-MAX_ASKED);
    return true;
  });
}

/** For a question that was never sent. */
export function unmarkAsked(place: Place, lines: readonly Digest[]): void {
  openConventions(place).update((data) => {
    data.asked = data.asked.filter((line) => !lines.includes(line));
  });
}
