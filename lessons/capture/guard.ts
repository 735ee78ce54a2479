import { type Remedy, sessionsOf } from '../../detector/index.ts';
import type { Lesson } from '../file/index.ts';
import type { Located } from './evidence.ts';

/** Refusing a quick failure saves nothing, and a slow one may have been bad luck. */
const SLOW_SESSIONS = 3;

/**
 * The lesson as a guard, for a command that hung or took minutes in several sessions. Undefined unless a command's own
 * words show whether it has the remedy.
 */
export function asGuard<T extends Lesson>(lesson: T, remedy: Remedy, sightings: readonly Located[]): T | undefined {
  if (sessionsOf(sightings.filter(({ wasSlow }) => wasSlow)) < SLOW_SESSIONS) return undefined;
  const [change] = remedy.changes;
  const guard = (commands: string, unless?: string): T => ({
    ...lesson,
    guard: true,
    when: { commands: [commands], errors: [] },
    unless: unless === undefined ? undefined : [unless],
  });
  if (change?.kind === 'set') return guard(`${remedy.for}*`, `*${change.name}=*`);
  if (change?.kind === 'add') return guard(`${remedy.for}*`, `*${change.arg}*`);
  if (change?.kind === 'drop') return guard(`${remedy.for}*${change.arg}*`);
  return change?.kind === 'start' && change.to !== '' ? guard(`${remedy.for}*`, `*${change.to}*`) : undefined;
}
