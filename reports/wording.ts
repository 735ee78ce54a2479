import { findAgent } from '../agents/index.ts';
import { HOUR, MINUTE, type Project, SECOND } from '../config/index.ts';
import { counted } from '../text/index.ts';
import { dateOfDay, dayOf } from './scan/days.ts';
import { excerpt } from './scan/excerpt.ts';
import type { MetFailure, Occurrence } from './scan/failures.ts';
import type { Findings } from './scan/findings.ts';
import { nameOf } from './scan/sites.ts';

const PROJECTS_NAMED = 3;

const SKIPPED: Record<keyof Findings['skipped'], [one: string, many: string]> = {
  brokenLines: ['cut or garbled line', 'cut or garbled lines'],
  oversizedLines: ['oversized line', 'oversized lines'],
  unknownRows: ['row of an unknown kind', 'rows of unknown kinds'],
  unfinishedCalls: ['call with no result', 'calls with no result'],
  repeatedCalls: ['copy of a call already counted', 'copies of calls already counted'],
  otherFiles: ['file that is no transcript', 'files that are no transcripts'],
  unreadableFiles: ['path that could not be read', 'paths that could not be read'],
};

/** `1,204 calls in 36 sessions of Claude Code and Codex, 2026-05-04 to 2026-06-01`. */
export function describeReading({ calls, sessions, transcripts, firstAt, lastAt }: Findings): string {
  const agents = [...transcripts.keys()].sort().map((id) => findAgent(id)?.title ?? id);
  const dates = lastAt > 0 ? `, ${[...new Set([firstAt, lastAt].map(dateOf))].join(' to ')}` : '';
  return `${counted(calls, 'call')} in ${counted(sessions, 'session')} of ${new Intl.ListFormat('en-GB').format(agents)}${dates}`;
}

export const RETENTION_NOTE = 'Agents delete old transcripts: Claude Code, by default, after 30 days.';

/** Empty when nothing was skipped. */
export function describeSkipped({ skipped }: Findings): string {
  const parts = Object.entries(SKIPPED).flatMap(([kind, nouns]) => {
    const count = skipped[kind as keyof typeof SKIPPED];
    return count > 0 ? counted(count, ...nouns) : [];
  });
  return parts.length > 0 ? `Skipped ${parts.join(', ')}.` : '';
}

export function projectName(project: Project): string {
  return excerpt(nameOf(project)) || 'unknown project';
}

export function projectNames(occurrences: readonly Occurrence[]): string {
  const projects = occurrences.slice(0, PROJECTS_NAMED).map(({ site }) => site.project);
  const names = projects.map((project) => {
    const hasNamesake = projects.some((other) => other !== project && nameOf(other) === nameOf(project));
    return hasNamesake ? excerpt(project.location.split(/[\\/]/).slice(-2).join('/')) : projectName(project);
  });
  const others = occurrences.length - names.length;
  return names.join(', ') + (others > 0 ? ` and ${others} more` : '');
}

export function describeCost({ failedCalls, milliseconds }: MetFailure): string {
  return counted(failedCalls, 'failed call') + (milliseconds >= SECOND ? ` and ${duration(milliseconds)}` : '');
}

/** `a hint`, or `the lesson NAME in shop` when other projects have nothing. Undefined when nothing covers it. */
export function describeCoverage(occurrences: readonly Occurrence[], { isBrief = false } = {}): string | undefined {
  const covered = occurrences.filter(({ coveredBy }) => coveredBy);
  const names = covered.map(({ coveredBy }) =>
    coveredBy?.kind === 'lesson' && !isBrief ? `the lesson ${excerpt(coveredBy.name)}` : `a ${coveredBy?.kind}`,
  );
  const where = covered.length < occurrences.length ? ` in ${projectNames(covered)}` : '';
  return covered.length > 0 ? [...new Set(names)].join(', ') + where : undefined;
}

export function dateOf(time: number): string {
  return time > 0 ? dateOfDay(dayOf(time)) : 'undated';
}

export function duration(milliseconds: number): string {
  if (milliseconds < 1.5 * MINUTE) return `${Math.round(milliseconds / SECOND)} s`;
  if (milliseconds < 1.5 * HOUR) return `${Math.round(milliseconds / MINUTE)} min`;
  return `${(milliseconds / HOUR).toFixed(1)} h`;
}
