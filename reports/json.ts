import { SECOND } from '../config/index.ts';
import { inlineCode, plainJson } from '../text/index.ts';
import type { Added } from './propose.ts';
import { describeFix, occurrencesOf, usualFix } from './scan/failures.ts';
import type { Example } from './scan/meetings.ts';
import type { Scan } from './scan/run.ts';

/** Writes one JSON object, with each recovery as it is found, so that they need not be kept. */
export class JsonReport {
  #recoveries = 0;
  readonly #write: (text: string) => void;

  constructor(write: (text: string) => void) {
    this.#write = (text) => write(plainJson(text));
  }

  addRecovery({ session, failure, fix, proof }: Example): void {
    const before = this.#recoveries++ === 0 ? '{\n  "recoveries": [' : ',';
    this.#write(`${before}\n    ${JSON.stringify({ session, failure, fix, proof })}`);
  }

  end(scan: Scan, added?: readonly Added[]): void {
    const proposed = added?.map(({ id, title, project, warning }) => ({
      id,
      title,
      project: project?.location ?? null,
      warning,
    }));
    const before = this.#recoveries === 0 ? '{\n  "recoveries": [' : '\n  ';
    this.#write(`${before}],${JSON.stringify({ ...summary(scan), proposed }, null, 2).slice(1)}\n`);
  }
}

function summary({ searched, findings }: Scan): object {
  const { sessions, calls, skipped, loops, failures } = findings;
  return {
    searched,
    transcripts: Object.fromEntries(findings.transcripts),
    sessions,
    calls,
    skipped,
    loops: {
      count: loops.count,
      calls: loops.calls,
      seconds: Math.round(loops.milliseconds / SECOND),
      byRule: Object.fromEntries(loops.byRule),
    },
    recurring: failures.recurring.map((failure) => ({
      error: failure.error,
      command: failure.command,
      sessions: failure.sessions,
      failedCalls: failure.failedCalls,
      seconds: Math.round(failure.milliseconds / SECOND),
      coveredBy: occurrencesOf(failure).flatMap(({ site, coveredBy }) =>
        coveredBy ? { ...coveredBy, project: site.project.location } : [],
      ),
      projects: occurrencesOf(failure).map(({ site }) => site.project.location),
      fix: usualFix(occurrencesOf(failure))?.calls ?? [],
      remedy: describeFix(occurrencesOf(failure), inlineCode) ?? null,
    })),
  };
}
