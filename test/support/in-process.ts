import { findAgent } from '../../agents/index.ts';
import { handleHook } from '../../hooks/pipeline.ts';
import { openSession } from '../../hooks/session.ts';
import { listSessionFolders } from '../../store/sessions.ts';

/** Sends payloads through the pipeline without starting a process, and with a clock that the test sets. */
export function inProcess(box, agent = 'claude') {
  return (payload, now = undefined) =>
    handleHook({
      agent: findAgent(agent),
      host: box.host,
      now,
      payload: { session_id: 'session-1', cwd: box.project, ...payload },
    });
}

export const sessionsOf = (box) => listSessionFolders(box.home).map((folder) => openSession(folder).read());
export const attemptsOf = (box) => sessionsOf(box).flatMap((session) => session.window.attempts);
