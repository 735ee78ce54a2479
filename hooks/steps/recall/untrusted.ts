import { claimAnnouncement } from '../../../lessons/file/index.ts';
import { type FailedCall, matchUntrusted } from '../../../lessons/recall/index.ts';
import type { Note, RecordedEvent } from '../../step.ts';

const MAX_NAMED = 2;

/** Tells the user, once a session, of a team lesson that would have answered a failure. The model hears nothing. */
export async function untrustedNotices(recorded: RecordedEvent, failures: readonly FailedCall[]): Promise<Note[]> {
  const { digest, event, mutes } = recorded;
  return (await matchUntrusted(recorded, failures))
    .filter(({ name }) => !mutes().lessons.includes(name))
    .slice(0, MAX_NAMED)
    .filter(({ hash }) => claimAnnouncement(recorded, [digest(`${event.session} ${hash}`)]))
    .map(({ name }) => ({
      source: { kind: 'notice', name: 'team-lessons' },
      why: 'a failure matched a team lesson that awaits your trust',
      toUser: `a team lesson matches this failure, and awaits your trust (unloop lessons trust ${name})`,
    }));
}
