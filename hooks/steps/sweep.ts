import { rmSync, statSync } from 'node:fs';
import { DAY, HOUR } from '../../config/index.ts';
import { listSessionFolders, NewerFormatError } from '../../store/index.ts';
import { openActivity } from '../activity.ts';
import { openSession } from '../session.ts';
import type { RecordedEvent, Step } from '../step.ts';

const SWEEP_EVERY_MS = 6 * HOUR;
/** Keeps one sweep short. A longer backlog is left for the next start. */
const MAX_REMOVALS = 200;

/** Removes idle sessions when a session starts or ends, which keeps it away from tool calls. */
export const sweep: Step = {
  maySpeakOnCall: () => false,
  async run(recorded) {
    const { type } = recorded.event;
    if (type === 'start' || type === 'end') sweepIdleSessions(recorded);
    return [];
  },
};

function sweepIdleSessions(recorded: RecordedEvent): void {
  openActivity(recorded.home).update((activity) => {
    if (Math.abs(recorded.now - activity.sweptAt) < SWEEP_EVERY_MS) return;
    const idle = listSessionFolders(recorded.home).filter((folder) => isIdle(folder, recorded));
    for (const folder of idle.slice(0, MAX_REMOVALS)) activity.sweptCalls += remove(folder);
    if (idle.length <= MAX_REMOVALS) activity.sweptAt = recorded.now;
  });
}

function isIdle(folder: string, { now, config, sessionFolder }: RecordedEvent): boolean {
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
