import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { type Digest, digestSchema, projectFolder } from '../../config/index.ts';
import { type Document, type Format, openDocument } from '../../store/index.ts';
import type { Place } from '../file/index.ts';

const MAX_OBSTACLES = 500;
/** The count stops here. Keeping the first sessions rather than the last is what makes a second scan add nothing. */
const MAX_SESSIONS = 100;

/** The one met longest ago comes first. */
const schema = z.object({ obstacles: z.array(z.object({ id: digestSchema, sessions: z.array(digestSchema) })) });
type Ledger = z.infer<typeof schema>;
const format: Format<Ledger> = { version: 1, schema, isHot: true, empty: () => ({ obstacles: [] }) };

/**
 * Notes the sessions that got past each obstacle, by a digest of the obstacle and its remedy. It is small, so other
 * projects can afford to ask it.
 */
export function noteRecoveries({ home, project }: Place, recoveries: readonly { id: Digest; session: Digest }[]): void {
  if (recoveries.length === 0) return;
  openLedger(home, project.id).update((ledger) => {
    for (const { id, session } of recoveries) {
      const sessions = sessionsIn(ledger, id);
      if (sessions.includes(session)) continue;
      const entry = { id, sessions: [...sessions, session].slice(0, MAX_SESSIONS) };
      ledger.obstacles = [...ledger.obstacles.filter((other) => other.id !== id), entry].slice(-MAX_OBSTACLES);
    }
  });
}

/** The sessions that release 0.1.0 counted here for a failure. It knew an obstacle by the same digest. */
export function sessionsCounted({ home, project }: Place, cause: Digest): Digest[] {
  return sessionsIn(openLedger(home, project.id).read(), cause);
}

/** Whether another session made the same recovery in another project, which makes it a fact about the machine. */
export function isKnownElsewhere({ home, project }: Place, recovery: Digest): boolean {
  const here = sessionsIn(openLedger(home, project.id).read(), recovery);
  const parent = join(home, 'projects');
  return (existsSync(parent) ? readdirSync(parent) : [])
    .filter((id) => id !== project.id)
    .some((id) => sessionsIn(openLedger(home, id).read(), recovery).some((session) => !here.includes(session)));
}

function sessionsIn({ obstacles }: Ledger, obstacle: Digest): Digest[] {
  return obstacles.find(({ id }) => id === obstacle)?.sessions ?? [];
}

function openLedger(home: string, id: string): Document<Ledger> {
  return openDocument(format, join(projectFolder(home, { id }), 'ledger.json'));
}
