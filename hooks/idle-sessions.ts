import { rmSync, statSync } from 'node:fs';
import { DAY, HOUR } from '../config/durations.ts';
import { listSessionFolders } from '../store/sessions.ts';
import { NewerFormatError } from '../store/versioned-file.ts';
import { openActivity } from './activity.ts';
import { openSession } from './session.ts';
import type { Moment } from './step.ts';

const SWEEP_EVERY_MS = 6 * HOUR;
/** Keeps one sweep short. A longer backlog is left for the next start. */
const MAX_REMOVALS = 200;

export function sweepIdleSessions(moment: Moment): void {
  openActivity(moment.home).update((activity) => {
    if (Math.abs(moment.now - activity.sweptAt) < SWEEP_EVERY_MS) return;
    const idle = listSessionFolders(moment.home).filter((folder) => isIdle(folder, moment));
    for (const folder of idle.slice(0, MAX_REMOVALS)) activity.sweptCalls += remove(folder);
    if (idle.length <= MAX_REMOVALS) activity.sweptAt = moment.now;
  });
}

function isIdle(folder: string, { now, config, sessionFolder }: Moment): boolean {
  const stats = statSync(openSession(folder).file, { throwIfNoEntry: false }) ?? statSync(folder);
  return folder !== sessionFolder && now - stats.mtimeMs > config.sessions.idleDays * DAY;
}

/** Returns the calls that the session had recorded. */
function remove(folder: string): number {
  try {
    const { callCount } = openSession(folder).read();
    rmSync(folder, { recursive: true, force: true });
    return callCount;
  } catch (error) {
    if (error instanceof NewerFormatError) return 0;
    throw error;
  }
}
