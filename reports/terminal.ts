import { styleText } from 'node:util';
import { counted, inlineCode, oneLine, shorten } from '../text/index.ts';
import { describeFix, type MetFailure, occurrencesOf } from './scan/failures.ts';
import type { LoopTally } from './scan/loops.ts';
import type { Scan } from './scan/run.ts';
import {
  dateOf,
  describeCoverage,
  describeReading,
  describeSkipped,
  duration,
  projectName,
  projectNames,
  RETENTION_NOTE,
} from './wording.ts';

const FAILURES_SHOWN = 5;
const LABEL_WIDTH = 20;
const MIN_COLUMNS = 50;
const MAX_PATH_LENGTH = 1000;

type Style = 'bold' | 'dim' | 'green';

interface Screen {
  columns: number;
  hasColour: boolean;
}

/** The lines of the report. All text from transcripts in them is redacted and plain; the colours are unloop's own. */
export function terminalReport({ findings, searched, hasTranscripts, isFiltered }: Scan, screen: Screen): string[] {
  const skipped = describeSkipped(findings);
  const footer = skipped ? ['', paint('dim', skipped, screen)] : [];
  if (!hasTranscripts) {
    const places = searched.map((path) => `  ${oneLine(path, MAX_PATH_LENGTH)}`);
    return [
      'No transcripts found. Looked in:',
      ...places,
      RETENTION_NOTE,
      'If yours are elsewhere: unloop scan PATH',
      ...footer,
    ];
  }
  if (findings.calls === 0) {
    return [
      isFiltered ? 'No tool call matches --since or --project.' : 'The transcripts hold no tool calls.',
      ...footer,
    ];
  }
  return [
    `Read ${describeReading(findings)}.`,
    paint('dim', RETENTION_NOTE, screen),
    '',
    ...loopLines(findings.loops, screen),
    '',
    ...failureLines(findings.failures.recurring, screen),
    ...footer,
  ];
}

export function progressBar(done: number, total: number, columns: number): string {
  const share = total > 0 ? done / total : 1;
  const text = `${Math.floor(share * 100)}% of ${Math.ceil(total / 1e6)} MB`;
  const width = Math.max(0, Math.min(30, columns - text.length - 12));
  return `Reading ${'█'.repeat(Math.round(share * width)).padEnd(width, '░')} ${text}`;
}

function loopLines(loops: LoopTally, screen: Screen): string[] {
  if (loops.count === 0) return [paint('bold', 'No loops.', screen)];
  const kinds = [...loops.byRule].sort(([, a], [, b]) => b - a).map(([rule, count]) => `${count} ${rule}`);
  const cost = `took ${counted(loops.calls, 'call')} and ${duration(loops.milliseconds)}`;
  return [
    `${paint('bold', counted(loops.count, 'loop'), screen)} ${cost}`,
    `${label('by kind', screen)}${kinds.join(', ')}`,
    ...loops.longest.slice(0, 1).map(({ action, calls, project, at }) => {
      const aside = `${counted(calls, 'call')} in ${projectName(project)}, ${dateOf(at)}`;
      return label('longest', screen) + withAside(action, aside, screen);
    }),
  ];
}

function failureLines(failures: MetFailure[], screen: Screen): string[] {
  if (failures.length === 0) return [paint('bold', 'No failure came back in a later session.', screen)];
  const heading = paint('bold', counted(failures.length, 'recurring failure'), screen);
  return [
    failures.length > FAILURES_SHOWN ? `${heading}, the ${FAILURES_SHOWN} met most often:` : heading,
    ...failures.slice(0, FAILURES_SHOWN).flatMap((failure) => {
      const occurrences = occurrencesOf(failure);
      const fix = describeFix(occurrences, inlineCode);
      const coverage = describeCoverage(occurrences, { isBrief: true });
      const cost = `${failure.failedCalls} failed, ${duration(failure.milliseconds)}`;
      const sessions = `${counted(failure.sessions, 'session')}  `.padStart(LABEL_WIDTH);
      return [
        sessions + withAside(failure.error || failure.command, `in ${projectNames(occurrences)}`, screen),
        label(cost, screen) +
          withAside(
            fix ?? 'No fix seen.',
            coverage ? `covered by ${coverage}` : 'not covered',
            screen,
            fix ? 'green' : 'dim',
          ),
      ];
    }),
  ];
}

function label(text: string, screen: Screen): string {
  return paint('dim', `${text}  `.padStart(LABEL_WIDTH), screen);
}

function withAside(text: string, aside: string, screen: Screen, style?: Style): string {
  const brief = shorten(aside, Math.max(Math.floor(room(screen) / 2), room(screen) - text.length - 2));
  const main = shorten(text, room(screen) - brief.length - 2);
  return `${style ? paint(style, main, screen) : main}  ${paint('dim', brief, screen)}`;
}

function room({ columns }: Screen): number {
  return Math.max(columns, MIN_COLUMNS) - LABEL_WIDTH;
}

/** The screen's own setting decides, not that of this process's stdout. */
function paint(style: Style, text: string, { hasColour }: Screen): string {
  return hasColour ? styleText(style, text, { validateStream: false }) : text;
}
