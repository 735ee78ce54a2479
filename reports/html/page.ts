import { createHash } from 'node:crypto';
import { readLines } from '../../agents/index.ts';
import { counted, oneLine } from '../../text/index.ts';
import type { LessonRecord } from '../lesson-records.ts';
import { dayOf } from '../scan/days.ts';
import { describeFix, type MetFailure, occurrencesOf } from '../scan/failures.ts';
import type { Findings } from '../scan/findings.ts';
import {
  dateOf,
  describeCost,
  describeCoverage,
  describeReading,
  describeSkipped,
  duration,
  projectNames,
  RETENTION_NOTE,
} from '../wording.ts';
import { barChart, meter } from './chart.ts';
import { loopSection } from './loops.ts';
import { html, type Markup } from './markup.ts';
import { STYLE } from './style.ts';

const MAX_CODE_LENGTH = 200;
const FAILURES_SHOWN = 20;
const LESSONS_SHOWN = 100;

const PAGE_START = '<!doctype html><!-- unloop scan -->';

/** One page that loads nothing and runs nothing. */
export function htmlReport(findings: Findings, lessons: readonly LessonRecord[], now: number): string {
  const styleHash = createHash('sha256').update(STYLE).digest('base64');
  const policy = `default-src 'none'; style-src 'sha256-${styleHash}'; base-uri 'none'; form-action 'none'`;
  const { recurring } = findings.failures;
  const page = html`<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>unloop scan, ${dateOf(now)}</title>
  <style>${{ markup: STYLE }}</style>
</head>
<body>
  <header>
    <p class="brand">unloop scan</p>
    <h1>Where your agents repeated themselves</h1>
    <p class="lead">${findings.calls > 0 ? describeReading(findings) : 'No tool calls found'}</p>
  </header>
  <main>
    ${totals(findings, recurring)}
    ${findings.lastAt > 0 ? charts(findings) : ''}
    <section id="failures"><h2>Recurring failures</h2>${failureSection(recurring)}</section>
    <section id="loops"><h2>Loops</h2>${loopSection(findings.loops)}</section>
    <section id="lessons"><h2>Lessons that helped</h2>${lessonSection(lessons)}</section>
  </main>
  <footer>${describeSkipped(findings)} Made on ${dateOf(now)}.
    ${RETENTION_NOTE}
    Secrets that unloop recognises are redacted; read the page before you share it.</footer>
</body>
</html>
`;
  return `${PAGE_START}\n${page.markup}`;
}

/** Whether a file is an earlier report, or empty: replacing it loses nothing. */
export function isReport(file: string): boolean {
  for (const line of readLines(file)) return line === PAGE_START;
  return true;
}

function totals({ loops }: Findings, recurring: readonly MetFailure[]): Markup {
  const repeats = recurring.reduce((sum, { sessions }) => sum + sessions - 1, 0);
  const tile = (figure: string | number, label: string): Markup =>
    html`<li><b>${figure.toLocaleString('en')}</b> <span>${label}</span></li>`;
  return html`<ul class="card totals">
    ${tile(loops.count, loops.count === 1 ? 'loop' : 'loops')}
    ${tile(duration(loops.milliseconds), `in loops, over ${counted(loops.calls, 'call')}`)}
    ${tile(recurring.length, recurring.length === 1 ? 'recurring failure' : 'recurring failures')}
    ${tile(repeats, repeats === 1 ? 'time it came back' : 'times they came back')}
  </ul>`;
}

function charts({ loops, failures, firstAt, lastAt }: Findings): Markup {
  const days = [dayOf(firstAt), dayOf(lastAt)] as const;
  return html`<div class="charts">
    ${barChart({ title: 'Loops', noun: 'loop', tone: 'loop', counts: loops.byDay }, ...days)}
    ${barChart({ title: 'Repeated failures', noun: 'repeat', tone: 'repeat', counts: failures.repeatsByDay }, ...days)}
  </div>`;
}

function failureSection(failures: readonly MetFailure[]): Markup {
  const [top] = failures;
  if (!top) return html`<p class="card empty">No failure came back in a later session.</p>`;
  const rows = failures.slice(0, FAILURES_SHOWN).map((failure) => {
    const occurrences = occurrencesOf(failure);
    // Text from transcripts is plain, so no line end in it can be taken for a mark.
    const parts = describeFix(occurrences, (text) => `\n${oneLine(text, MAX_CODE_LENGTH)}\n`)?.split('\n');
    const fix = parts?.map((part, at) => (at % 2 === 1 ? html`<code>${part}</code>` : html`${part}`));
    const coverage = describeCoverage(occurrences);
    return html`<li class="repeat">
      <div class="count"><b>${failure.sessions}</b> <span class="aside">sessions</span>${meter(failure.sessions, top.sessions)}</div>
      <div class="what"><samp>${failure.error || failure.command}</samp>
        <span class="aside">${projectNames(occurrences)} · ${describeCost(failure)} · last met ${dateOf(failure.lastAt)} ·
          ${coverage ? html`<b class="covered">covered by ${coverage}</b>` : 'no lesson or hint yet'}</span>
        ${fix ? html`<div class="fix"><span>Fix</span><div>${fix}</div></div>` : html`<span class="aside">No fix seen</span>`}
      </div>
    </li>`;
  });
  const share = failures.length > rows.length ? `The ${rows.length} met most often, of ${failures.length}. ` : '';
  return html`<p class="lead">${share}<code>unloop scan --propose</code> drafts lessons from these fixes.</p>
    <ol class="card rows ranked">${rows}</ol>`;
}

function lessonSection(lessons: readonly LessonRecord[]): Markup {
  if (lessons.length === 0) return html`<p class="card empty">No lessons yet.</p>`;
  const rows = lessons.slice(0, LESSONS_SHOWN).map(
    ({ name, scope, given, helped }) => html`<li class="help">
      <div class="count"><b>${helped}</b> <span class="aside">${helped === 1 ? 'time' : 'times'}</span>${meter(helped, given)}</div>
      <div class="what"><samp>${name}</samp>
        <span class="aside">${scope} · ${given > 0 ? `given ${counted(given, 'time')}` : 'not given yet'}</span></div>
    </li>`,
  );
  const share = lessons.length > rows.length ? `The first ${rows.length} of ${lessons.length}.` : '';
  return html`<p class="lead">How often the agent followed each lesson and the action then worked. ${share}</p>
    <ol class="card rows ranked">${rows}</ol>`;
}
