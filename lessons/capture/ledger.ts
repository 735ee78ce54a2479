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

/** Counts failures for a session, each once however often it is told. `session` is the digest of its id. */
export function noteObstacles({ home, project }: Place, session: Digest, obstacles: readonly Digest[]): void {
  if (obstacles.length === 0) return;
  openLedger(home, project.id).update((ledger) => {
    for (const id of obstacles) {
      const sessions = sessionsOf(ledger, id);
      if (sessions.includes(session)) continue;
      const entry = { id, sessions: [...sessions, session].slice(0, MAX_SESSIONS) };
      ledger.obstacles = [...ledger.obstacles.filter((other) => other.id !== id), entry].slice(-MAX_OBSTACLES);
    }
  });
}

/** In how many sessions of this project a failure has been met. */
export function sessionsMet({ home, project }: Place, obstacle: Digest): number {
  return sessionsOf(openLedger(home, project.id).read(), obstacle).length;
}

/** Whether another session has met it in another project, which makes it a fact about the machine. */
export function isMetElsewhere({ home, project }: Place, obstacle: Digest): boolean {
  const here = sessionsOf(openLedger(home, project.id).read(), obstacle);
  const parent = join(home, 'projects');
  return (existsSync(parent) ? readdirSync(parent) : [])
    .filter((id) => id !== project.id)
    .some((id) => sessionsOf(openLedger(home, id).read(), obstacle).some((session) => !here.includes(session)));
}

function sessionsOf({ obstacles }: Ledger, obstacle: Digest): Digest[] {
  return obstacles.find(({ id }) => id === obstacle)?.sessions ?? [];
}

function openLedger(home: string, id: string): Document<Ledger> {
  return openDocument(format, join(projectFolder(home, { id }), 'ledger.json'));
}
