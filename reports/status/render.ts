import { basename } from 'node:path';
import { describeReviews } from '../../reviewer/index.ts';
import { ago, counted } from '../../text/index.ts';
import { ANSWERS_SHOWN, type Answers } from './answers.ts';
import { describeLearning } from './learning.ts';
import type { Status } from './read.ts';

const NOTES_SHOWN = 10;
const GUARDS_SHOWN = 10;

export function renderStatus(status: Status, now: number): string {
  const paragraphs = [
    [...answerLines(status), ...guardLine(status), ...loopLine(status)],
    [...lessonLines(status), ...mutedLine(status), watching(status, now)],
    status.reviews ? describeReviews(status.reviews) : [],
    status.learning ? describeLearning(status.learning) : [],
    noteLines(status, now),
    status.warnings.map((warning) => `Warning: ${warning}`),
  ];
  return paragraphs.flatMap((lines) => lines.join('\n') || []).join('\n\n');
}

function answerLines({ lessons, hints, attempts }: Status): string[] {
  const all = [...(lessons?.answers ?? []), ...(hints ?? [])];
  if (all.length === 0) return attempts > 0 ? ['No failure answered yet in this project.'] : [];
  const total = (key: 'answered' | 'helped'): number => all.reduce((sum, one) => sum + one[key], 0);
  return [
    `${counted(total('answered'), 'failure')} answered in this project; ${total('helped')} of those fixes seen to work.`,
    ...answerRows('By lessons', lessons?.answers ?? []),
    ...answerRows('By hints, which need no approval', hints ?? []),
  ];
}

function answerRows(heading: string, answers: readonly Answers[]): string[] {
  const shown = answers.slice(0, ANSWERS_SHOWN);
  const width = Math.max(...shown.map(({ name }) => name.length));
  const rows = shown.map(({ name, answered, helped, failed, says }) => {
    const record = `${answered} answered, ${helped} worked${failed > 0 ? `, ${failed} failed` : ''}`;
    return `    ${[name.padEnd(width), record, ...(says ? [says] : [])].join('  ')}`;
  });
  const more = answers.length > shown.length ? [`    and ${answers.length - shown.length} more`] : [];
  return rows.length > 0 ? [`  ${heading}:`, ...rows, ...more] : [];
}

function loopLine({ attempts, lastEventAt, loops, noteCounts: { rule: total = 0 } }: Status): string[] {
  const named = loops.map(({ rule, reminders }) => `${reminders} ${rule}`);
  const unnamed = loops.reduce((rest, { reminders }) => rest - reminders, total);
  const rules = named.length > 0 ? `: ${named.join(', ')}${unnamed > 0 ? `, ${unnamed} earlier` : ''}` : '';
  const hasWatched = attempts > 0 || Object.keys(lastEventAt).length > 0;
  return hasWatched ? [`${counted(total, 'loop reminder')} in all projects${rules}.`] : [];
}

function watching({ agents, attempts, lastEventAt, mode }: Status, now: number): string {
  const [last] = Object.entries(lastEventAt).sort(([, a], [, b]) => b.localeCompare(a));
  if (!last && attempts === 0 && agents.length > 0)
    return 'No calls seen yet. Start a new session; `unloop doctor` checks the set-up.';
  if (!last && attempts === 0)
    return 'No calls seen yet. `unloop install --with-hooks` sets it up; `unloop doctor` checks it.';
  const seen = last ? ` Last event: ${last[0]}, ${ago(Date.parse(last[1]), now)}.` : '';
  return `${counted(attempts, 'call')} watched. Mode: ${mode}.${seen}`;
}

function lessonLines({ lessons, pending }: Status): string[] {
  const waiting = [
    pending?.proposals && counted(pending.proposals, 'proposal'),
    pending?.doubtful && counted(pending.doubtful, 'doubtful lesson'),
    pending?.untrusted && `${counted(pending.untrusted, 'team lesson')} to trust`,
  ].filter(Boolean);
  return [
    lessons &&
      `${counted(lessons.count, 'lesson')} here${lessons.briefed > 0 ? `, given in a brief ${counted(lessons.briefed, 'time')}` : ''}.`,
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
