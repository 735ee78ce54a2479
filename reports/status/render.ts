import { basename } from 'node:path';
import { describeReviews } from '../../reviewer/index.ts';
import { ago, counted } from '../../text/index.ts';
import { describeLearning } from './learning.ts';
import type { Status } from './read.ts';

const NOTES_SHOWN = 10;
const GUARDS_SHOWN = 10;

export function renderStatus(status: Status, now: number): string {
  const paragraphs = [
    [watching(status, now), ...lessonLines(status), ...guardLine(status), ...mutedLine(status)],
    status.reviews ? describeReviews(status.reviews) : [],
    status.learning ? describeLearning(status.learning) : [],
    noteLines(status, now),
    status.warnings.map((warning) => `Warning: ${warning}`),
  ];
  return paragraphs.flatMap((lines) => lines.join('\n') || []).join('\n\n');
}

function watching({ agents, attempts, lastEventAt, noteCounts, mode }: Status, now: number): string {
  const [last] = Object.entries(lastEventAt).sort(([, a], [, b]) => b.localeCompare(a));
  if (!last && attempts === 0 && agents.length > 0)
    return 'No calls seen yet. Start a new session; `unloop doctor` checks the set-up.';
  if (!last && attempts === 0)
    return 'No calls seen yet. `unloop install --with-hooks` sets it up; `unloop doctor` checks it.';
  const seen = last ? ` Last event: ${last[0]}, ${ago(Date.parse(last[1]), now)}.` : '';
  return `${counted(attempts, 'call')} watched, ${counted(noteCounts.rule ?? 0, 'loop reminder')}. Mode: ${mode}.${seen}`;
}

function lessonLines({ lessons, pending, noteCounts }: Status): string[] {
  const waiting = [
    pending?.proposals && counted(pending.proposals, 'proposal'),
    pending?.doubtful && counted(pending.doubtful, 'doubtful lesson'),
    pending?.untrusted && `${counted(pending.untrusted, 'team lesson')} to trust`,
  ].filter(Boolean);
  return [
    lessons &&
      `${counted(lessons.count, 'lesson')} here, recalled ${counted(lessons.recalls, 'time')}, helped ${counted(lessons.helped, 'time')}.`,
    noteCounts.hint && `${counted(noteCounts.hint, 'hint')} given, without approval.`,
    lessons?.leftOutOfBrief[0] && `No room in the brief for: ${lessons.leftOutOfBrief.join(', ')}.`,
    waiting.length > 0 && `Waiting for you: ${waiting.join(', ')} (\`unloop pending\`).`,
  ].filter((line) => typeof line === 'string');
}

function guardLine({ guards }: Status): string[] {
  if (!guards?.length) return [];
  const named = guards.slice(0, GUARDS_SHOWN).map(({ name, refused, noted }) => {
    const late = noted > 0 ? `, came after ${noted}` : '';
    return `${name} (refused ${counted(refused, 'call')}${late})`;
  });
  const more = guards.length > named.length ? `, and ${guards.length - named.length} more` : '';
  return [`${counted(guards.length, 'guard')}: ${named.join(', ')}${more}.`];
}

function mutedLine({ mutes }: Status): string[] {
  const muted = Object.values(mutes ?? {}).flat();
  return muted.length > 0 ? [`Muted here: ${muted.join(', ')}.`] : [];
}

function noteLines({ recentNotes }: Status, now: number): string[] {
  if (recentNotes.length === 0) return [];
  const rows = recentNotes
    .slice(0, NOTES_SHOWN)
    .map(
      ({ at, project, kind, name, why }) =>
        `  ${ago(Date.parse(at), now).padEnd(12)} ${basename(project)}, ${kind} ${name}: ${why}`,
    );
  return ['Recent notes (`unloop mute --rule NAME`, `--lesson NAME` or `--hint NAME` silences one):', ...rows];
}
