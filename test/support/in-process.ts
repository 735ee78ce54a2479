import { expect } from 'vitest';
import { findAgent } from '../../agents/list.ts';
import { handleHook } from '../../hooks/pipeline.ts';
import { openSession } from '../../hooks/session.ts';
import { listSessionFolders } from '../../store/sessions.ts';

/** The pipeline's reply. It also checks that the service, which answers some events early, would have lost no note. */
export async function checkedHook(request) {
  const earlyReplies = [];
  const reply = await handleHook({ ...request, replyEarly: (early) => earlyReplies.push(early) });
  if (earlyReplies.length > 0) expect(earlyReplies).toEqual([reply]);
  return reply;
}

/** Sends payloads through the pipeline without starting a process, and with a clock that the test sets. */
export function inProcess(box, agent = 'claude') {
  return (payload, now = undefined) =>
    checkedHook({
      agent: findAgent(agent),
      host: box.host,
      now,
      payload: { session_id: 'session-1', cwd: box.project, ...payload },
    });
}

export const sessionsOf = (box) => listSessionFolders(box.home).map((folder) => openSession(folder).read());
export const attemptsOf = (box) => sessionsOf(box).flatMap((session) => session.window.attempts);
