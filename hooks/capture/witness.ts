import { statSync } from 'node:fs';
import type { Digest } from '../../config/digest.ts';
import { MINUTE } from '../../config/durations.ts';
import type { Workspace } from '../../config/workspace.ts';
import { type Attempt, signCall } from '../../detector/attempt.ts';
import { findRecoveries } from '../../detector/recovery/find.ts';
import { codeIn } from '../../lessons/cues.ts';
import { openDigester } from '../../store/key.ts';
import { listSessionFolders } from '../../store/sessions.ts';
import { openSession } from '../session.ts';

/** A caller of the CLI has no session id, and a fix may have been found by a subagent. */
const RECENT_SESSIONS = 8;

/** The failures that unloop has lately seen overcome with a command that this fix quotes. */
export function obstaclesOvercomeBy(workspace: Workspace, fix: string): Digest[] {
  const digest = openDigester(workspace.home);
  const actions = codeIn(fix).map(
    (command) => signCall({ id: '', kind: 'shell', tool: 'Bash', command, cwd: workspace.project.root }, digest).action,
  );
  return recentWindows(workspace)
    .flatMap((attempts) => attempts.flatMap((_, index) => findRecoveries(attempts.slice(0, index + 1))))
    .filter(({ proof, fix: steps }) => proof.outcome === 'ok' && steps.some(({ action }) => actions.includes(action)))
    .map(({ obstacle }) => obstacle);
}

function recentWindows({ home, now, config }: Workspace): Attempt[][] {
  const oldest = now - config.window.maxAgeMinutes * MINUTE;
  return listSessionFolders(home)
    .map(openSession)
    .map((session) => ({ session, at: statSync(session.file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.at - a.at)
    .slice(0, RECENT_SESSIONS)
    .map(({ session }) => session.read().window.attempts.filter(({ at }) => at >= oldest));
}
