import type { ChangeList } from '../../../gate/index.ts';
import type { Submitted } from '../../../lessons/capture/index.ts';
import { counted, oneLine } from '../../../text/index.ts';
import type { Note } from '../../step.ts';

const MAX_TITLE_LENGTH = 100;

/** The user's line about a new draft. The model is not told, which would cost a turn. */
export function draftNotes({ title, changes }: ChangeList, { outcome, id, warning }: Submitted): Note[] {
  if (outcome !== 'queued' && outcome !== 'saved') return [];
  const what = changes.every(({ action }) => action === 'NEW') ? 'a lesson' : 'a change to a lesson';
  const [why, next] =
    outcome === 'saved'
      ? [`saved ${what}`, `\`unloop undo ${id}\` takes it back`]
      : [`drafted ${what}`, `${warning ? 'it carries a warning; ' : ''}review it with \`unloop pending\``];
  const toUser = `${why} (${oneLine(title, MAX_TITLE_LENGTH)}): ${next}`;
  return [{ source: { kind: 'notice', name: 'capture' }, why, toUser }];
}

export function pendingNote(count: number): Note {
  const why = `${counted(count, 'proposal')} pending`;
  return { source: { kind: 'notice', name: 'pending' }, why, housekeeping: `${why} (\`unloop pending\`)` };
}
